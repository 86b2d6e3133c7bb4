// The only file that includes CLI11, which is slow to compile.
#include "app/cli/command_line.hpp"

#include <algorithm>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"

namespace warpglass::cli {
namespace {

ExitStatus refuse(const std::string& message) {
    std::fprintf(stderr, "warpglass: %s\n", message.c_str());
    return ExitStatus::BadInput;
}

void declare(CLI::App& parser, const Option& option) {
    const auto read = [option](const std::string& text) {
        if (const auto done = option.read(text); !done)
            throw CLI::ValidationError(option.name, done.error().text());
    };
    if (option.arity == Option::Arity::Flag) {
        parser.add_flag_callback(
            option.name, [read] { read(""); }, option.help);
        return;
    }
    CLI::Option* declared = parser.add_option(option.name)->description(option.help)->each(read);
    declared->type_name(option.valueName)->required(option.arity == Option::Arity::Required);
    if (option.arity != Option::Arity::Repeated) return;
    declared->take_all();
    if (declared->get_positional()) declared->expected(0, -1)->allow_extra_args();
}

/// Gives how many words are left.
int takeWordsAfterDashes(const Option& option, int argc, char** argv) {
    char** const end = argv + argc;
    char** const dashes = std::find(argv, end, std::string_view("--"));
    if (dashes != end) std::for_each(dashes + 1, end, option.read);
    return static_cast<int>(dashes - argv);
}

ExitStatus run(Command& command) {
    try {
        const auto status = command.run();
        if (!status) return refuse(status.error().text());
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            return refuse("The output could not be written.");
        return *status;
    } catch (const std::bad_alloc&) {
        return refuse("This needs more memory than the computer has free.");
    }
}

}  // namespace

ExitStatus runCommandLine(int argc, char** argv) {
    CLI::App parser("Warpglass shows what a CUDA launch does.", "warpglass");
    parser.set_version_flag("--version", "Warpglass " WARPGLASS_VERSION);
    parser.require_subcommand(0, 1);

    const auto commands = allCommands();
    for (const auto& command : commands) {
        CLI::App& owner =
            command->name().empty() ? parser : *parser.add_subcommand(command->name(), command->summary());
        for (const Option& option : command->options()) {
            if (option.name != "--")
                declare(owner, option);
            else if (argc > 1 && command->name() == argv[1])
                argc = takeWordsAfterDashes(option, argc, argv);
        }
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        parser.exit(helpOrVersion);
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        return refuse(error.what());
    }

    const auto named = parser.get_subcommands();
    const std::string name = named.empty() ? "" : named.front()->get_name();
    for (const auto& command : commands)
        if (command->name() == name) return run(*command);
    return refuse("Name a command. --help lists them.");
}

}  // namespace warpglass::cli
