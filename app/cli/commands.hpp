#pragma once

#include <memory>
#include <vector>

#include "app/cli/command.hpp"

namespace warpglass::cli {

/// Every command, in the order that --help lists them.
std::vector<std::unique_ptr<Command>> allCommands();

}  // namespace warpglass::cli
