// The only file that includes CLI11, which is slow to compile.
#include "app/cli/command_line.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include <CLI/CLI.hpp>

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

/// The same, for words that start at the first one that is no option and no option's value.
int takeCommand(const std::vector<Option>& options, const Option& rest, int argc, char** argv) {
    int at = 2;
    for (; at < argc && argv[at][0] == '-'; ++at) {
        if (argv[at] == std::string_view("--")) return takeWordsAfterDashes(rest, argc, argv);
        if (const auto option = std::ranges::find(options, argv[at], &Option::name);
            option != options.end() && option->arity != Option::Arity::Flag)
            ++at;
    }
    at = std::min(at, argc);
    std::for_each(argv + at, argv + argc, rest.read);
    return at;
}

ExitStatus parseAndRun(const Commands& commands, int argc, char** argv) {
    CLI::App parser("Warpglass shows what a CUDA launch does.", "warpglass");
    parser.set_version_flag("--version", "Warpglass " WARPGLASS_VERSION);
    parser.require_subcommand(0, 1);

    for (const auto& command : commands) {
        CLI::App& owner =
            command->name().empty() ? parser : *parser.add_subcommand(command->name(), command->summary());
        if (command->summary().empty()) owner.group("");
        const std::vector<Option> options = command->options();
        for (const Option& option : options) {
            if (option.name != "--")
                declare(owner, option);
            else if (argc > 1 && command->name() == argv[1])
                argc = command->takesACommand() ? takeCommand(options, option, argc, argv)
                                                : takeWordsAfterDashes(option, argc, argv);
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
    for (const auto& command : commands) {
        if (command->name() != name) continue;
        const Result<ExitStatus> status = command->run();
        return status ? *status : refuse(status.error().text());
    }
    return refuse("Name a command. --help lists them.");
}

/// `cause` is 0 if the write that failed is long past.
ExitStatus refuseOutput(int cause) {
    return refuse(cause == 0
                      ? "The output could not be written."
                      : "The output could not be written: " + std::generic_category().message(cause) + ".");
}

}  // namespace

/// Commands print without checking. A write that fails either throws, as fmt's does, or marks its stream.
ExitStatus runCommandLine(const Commands& commands, int argc, char** argv) {
    try {
        const ExitStatus status = parseAndRun(commands, argc, argv);
        if (std::fflush(stdout) != 0) return refuseOutput(errno);
        return std::ferror(stdout) != 0 ? refuseOutput(0) : status;
    } catch (const std::system_error& error) {
        const bool isOutput = std::ferror(stdout) != 0 || std::ferror(stderr) != 0;
        return isOutput ? refuseOutput(error.code().value()) : refuse(error.what());
    } catch (const std::bad_alloc&) {
        return refuse("This needs more memory than the computer has free.");
    }
}

}  // namespace warpglass::cli
