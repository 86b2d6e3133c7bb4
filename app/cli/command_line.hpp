#pragma once

#include <memory>
#include <vector>

#include "app/cli/command.hpp"

namespace warpglass::cli {

using Commands = std::vector<std::unique_ptr<Command>>;

/// Reads the command line, and runs the command that it names.
ExitStatus runCommandLine(const Commands& commands, int argc, char** argv);

}  // namespace warpglass::cli
