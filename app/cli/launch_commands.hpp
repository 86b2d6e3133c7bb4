#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

std::unique_ptr<Command> makeMapCommand();
std::unique_ptr<Command> makeOccupancyCommand();

}  // namespace warpglass::cli
