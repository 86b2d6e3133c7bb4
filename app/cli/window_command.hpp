#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

/// What runs when no command is named: the window.
std::unique_ptr<Command> makeWindowCommand();

}  // namespace warpglass::cli
