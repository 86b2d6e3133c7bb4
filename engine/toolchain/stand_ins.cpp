#include "engine/toolchain/stand_ins.hpp"

#include <algorithm>
#include <filesystem>
#include <regex>
#include <sstream>

#include "core/base/files.hpp"
#include "core/base/say.hpp"
#include "core/platform/places.hpp"
#include "core/platform/toolchain.hpp"
#include "core/timeline/log.hpp"
#include "engine/compile/build_cache.hpp"
#include "engine/process/process.hpp"
#include "engine/program/outcome.hpp"
#include "engine/program/program_builder.hpp"

namespace warpglass::toolchain {
namespace {

namespace fs = std::filesystem;

Result<void> writeProgram(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    if (readFile(path) != text) {
        fs::create_directories(path.parent_path(), ignored);
        if (auto written = writeFile(path, text); !written) return written;
    }
    fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add, ignored);
    return {};
}

/// Build files paste the path of the toolkit into shell commands.
std::string plainCacheFolder() {
    std::error_code ignored;
    const std::string cache = platform::ownCacheFolder(),
                      path = cache.empty() ? cache : fs::absolute(cache, ignored).string();
    if (platform::shellWord(path) == path && path.find_first_of(":,=") == std::string::npos) return path;
    static const auto temporary = TemporaryFolder::create(platform::plainTemporaryFolder());
    return temporary ? temporary->path() : path;
}

/// Other programs, such as the tests, contain the engine too, but only Warpglass itself has the stand-ins.
std::string mainProgram() {
    const fs::path beside =
        fs::path(program::findRuntimeLibrary().value_or("/")).replace_filename("warpglass");
    std::error_code ignored;
    return fs::is_regular_file(beside, ignored) ? beside.string() : platform::ownExecutablePath();
}

/// The file that make will read, going by its options.
fs::path makefileOf(const Words& command, fs::path folder) {
    fs::path file;
    for (std::size_t at = 1; at + 1 < command.size(); ++at) {
        if (command[at] == "-C") folder /= command[at + 1];
        if (command[at] == "-f") file = command[at + 1];
    }
    for (const char* usual : {"GNUmakefile", "makefile", "Makefile"})
        if (std::error_code ignored; file.empty() && fs::exists(folder / usual, ignored)) file = usual;
    return folder / file;
}

}  // namespace

Result<StandIns> StandIns::create(const timeline::RunSettings& chosen) {
    const auto toolkit = compile::requireToolkit();
    if (!toolkit) return fail(toolkit.error());
    // Inside another `with`, the nvcc on PATH is a stand-in itself.
    const std::string nvcc = readFile(toolkit->root + "/real-nvcc").value_or(toolkit->nvcc);
    const std::string program = mainProgram();
    const std::string settings = timeline::encode(timeline::RunSettings{.device = chosen.device,
                                                                        .toolkitVersion = toolkit->number,
                                                                        .checks = chosen.checks,
                                                                        .program = platform::ownCommand()});
    const fs::path folder =
        fs::path(plainCacheFolder()) / "with" / compile::fingerprint({program, nvcc, settings}).substr(0, 12);

    std::map<fs::path, std::string> files{{"settings.json", settings}, {"real-nvcc", nvcc}};
    for (const char* tool : {"nvcc", "nvidia-smi"})
        files[fs::path("bin") / tool] = platform::forwardingScript({program, "stand-in", "--", folder, tool});
    for (const auto& [name, script] : platform::compilerPartScripts({program, "stand-in", "--", folder}))
        files[fs::path("parts") / name] = script;
    for (const auto& [name, text] : files)
        if (const auto written = writeProgram(folder / name, text); !written) return fail(written.error());
    // The rest is the real toolkit's. Its libraries are only there to be found: the linker leaves them out.
    std::error_code ignored;
    const fs::path root = fs::canonical(nvcc, ignored).parent_path().parent_path();
    for (const fs::path& below : {fs::path("targets/x86_64-linux"), fs::path()})
        for (const auto& [link, part] : {std::pair("include", "include"),
                                         {"lib64", "lib64"},
                                         {"lib64", "lib"},
                                         {"lib", "lib"},
                                         {"nvvm", "nvvm"},
                                         {"bin/ptxas", "bin/ptxas"}})
            if (fs::exists(root / below / part, ignored))
                fs::create_symlink(root / below / part, folder / link, ignored);
    return open(folder);
}

Result<StandIns> StandIns::open(const std::string& folder) {
    const auto nvcc = readFile(folder + "/real-nvcc");
    const auto settings = readFile(folder + "/settings.json").and_then(timeline::decodeSettings);
    if (!nvcc || !settings)
        return fail(say("The folder {} is damaged.", folder),
                    say("Delete it, and build with `warpglass with` again."));
    return StandIns{folder,
                    {.nvcc = *nvcc, .number = settings->toolkitVersion},
                    findProfile(settings->device).value_or(defaultProfile())};
}

std::map<std::string, std::string> StandIns::environment() const {
    auto variables = platform::toolchainEnvironment(folder + "/bin", folder + "/parts", folder + "/include");
    for (const char* name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH",
                             "CUDA_TOOLKIT_ROOT", "CUDAToolkit_ROOT", "CUDA_BIN_PATH"})
        variables[name] = folder;
    for (const char* name : {"CUDACXX", "NVCC", "CUDA_NVCC_EXECUTABLE"})
        variables[name] = folder + "/bin/nvcc";
    variables["WARPGLASS_NVCC"] = toolkit.nvcc;
    // A compiler cache knows nothing of the stand-ins, and could answer with what was built for a GPU.
    variables["CCACHE_DISABLE"] = "1";
    return variables;
}

FixedPaths redirectFixedPaths(const StandIns& standIns, const Words& command,
                              const std::string& workingDirectory) {
    static const std::regex assignment(
        R"(\s*(?:export\s+)?(\w+)\s*[:?]*=\s*"?(/[^\s"]*/cuda[-./0-9]*?|/[^\s"]*(?=/bin/nvcc))(/bin(?:/nvcc)?)?/?"?(\s[^#]*)?(#.*)?)");
    static const std::regex call(R"((?:^|[\s"=@])(/[^\s"]*/nvcc)\b)");
    constexpr std::size_t longestLine = 1000;
    const fs::path makefile = makefileOf(command, workingDirectory);
    const char* given = std::getenv("MAKEFLAGS");
    FixedPaths fixed;
    std::string overrides;
    std::istringstream lines(readSource(makefile).value_or(SourceFile{}).text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        std::smatch found;
        if (line.size() > longestLine || line.starts_with('#')) continue;
        if (std::regex_match(line, found, assignment)) {
            // Make splits MAKEFLAGS at spaces. A value on the command line still wins over these.
            const std::string rest = found[4].str().substr(0, found[4].str().find_last_not_of(" \t") + 1);
            overrides += ' ' + found[1].str() + '=' + standIns.folder + found[3].str() +
                         std::regex_replace(rest, std::regex(R"([\s\\])"), R"(\$&)");
        } else if (std::regex_search(line, found, call) && line.find("wildcard") == std::string::npos) {
            fixed.notes.push_back(
                say("{}:{}: note: This line names {} itself, which cannot be redirected. Write $(NVCC) in "
                    "its place: `warpglass with` sets that variable.",
                    makefile.lexically_normal().string(), number, found[1].str()));
        }
    }
    if (!overrides.empty()) fixed.variables["MAKEFLAGS"] = (given != nullptr ? given : "") + overrides;
    return fixed;
}

Words withResponseFiles(const Words& arguments) {
    Words words;
    for (const std::string& argument : arguments) {
        const auto text = argument.starts_with('@') ? readFile(argument.substr(1)) : fail("");
        const Words more = text ? program::wordsOf(*text) : Words{argument};
        words.insert(words.end(), more.begin(), more.end());
    }
    return words;
}

Result<std::string> assemble(const std::string& assembly, const std::string& path) {
    const auto result = runProcess({.command = {"as", "-o", path}, .input = assembly});
    if (!result) return fail(result.error());
    if (!result->succeeded()) return fail(say("The assembler failed: {}", result->err));
    return path;
}

}  // namespace warpglass::toolchain
