#include "app/cli/command_line.hpp"
#include "app/cli/commands.hpp"

int main(int argc, char** argv) {
    return static_cast<int>(warpglass::cli::runCommandLine(warpglass::cli::allCommands(), argc, argv));
}
