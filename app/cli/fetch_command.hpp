#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

std::unique_ptr<Command> makeFetchNvccCommand();

}  // namespace warpglass::cli
