#pragma once

#include "app/cli/command.hpp"

namespace warpglass::cli {

/// Reads the command line, and runs the command that it names.
ExitStatus runCommandLine(int argc, char** argv);

}  // namespace warpglass::cli
