#include "app/cli/commands.hpp"

namespace warpglass::cli {

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    return commands;
}

}  // namespace warpglass::cli
