#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

std::unique_ptr<Command> makeHeatCommand();
std::unique_ptr<Command> makeLaplaceCommand();

}  // namespace warpglass::cli
