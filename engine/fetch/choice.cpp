#include "engine/fetch/choice.hpp"

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "core/base/say.hpp"
#include "core/platform/fetching.hpp"
#include "core/platform/places.hpp"
#include "engine/compile/toolkit.hpp"
#include "engine/process/process.hpp"

namespace warpglass::fetch {
namespace {

/// As for nvcc, the variable names either the compiler or its folder.
std::string hostCompilerCommand() {
    const char* chosen = std::getenv("NVCC_CCBIN");
    if (chosen == nullptr || *chosen == 0) return "g++";
    std::error_code ignored;
    return std::filesystem::is_directory(chosen, ignored)
               ? platform::programFile(std::string(chosen) + "/g++")
               : chosen;
}

}  // namespace

Result<HostCompiler> examineHostCompiler() {
    const std::string compiler = hostCompilerCommand();
    const auto answer = runProcess({.command = {compiler, "-E", "-P", "-x", "c++", "-"},
                                    .input = "#include <climits>\nversions: __GNUC__ __GLIBC_MINOR__\n",
                                    .timeout = std::chrono::seconds(20)});
    const std::string fix = say("Install it, or ask whoever looks after this computer to: {}",
                                platform::commandThatInstallsHostCompiler());
    if (!answer) return fail(say("nvcc needs the C++ compiler {}, which was not found.", compiler), fix);
    constexpr std::string_view mark = "versions:";
    HostCompiler host;
    if (const std::size_t at = answer->out.rfind(mark); answer->succeeded() && at != std::string::npos)
        std::istringstream(answer->out.substr(at + mark.size())) >> host.gcc >> host.glibcMinor;
    if (host.gcc == 0) return fail(say("nvcc needs a C++ compiler, but {} cannot read C++.", compiler), fix);
    return host;
}

Result<Release> chooseRelease(const std::vector<Release>& releases, HostCompiler host) {
    for (const Release& release : releases)
        if (host.gcc <= release.newestGcc &&
            host.glibcMinor <= release.newestGlibcMinor.value_or(host.glibcMinor))
            return release;
    return fail(
        say("No nvcc that this Warpglass knows accepts GCC {} with glibc 2.{}.", host.gcc, host.glibcMinor),
        say("Install an older g++ and set NVCC_CCBIN to it, or install a newer CUDA toolkit yourself."));
}

Result<Release> releaseForThisComputer() {
    return examineHostCompiler().and_then(
        [](HostCompiler host) { return chooseRelease(knownReleases(), host); });
}

std::string driverWarning(const Release& release, int driverVersion) {
    if (driverVersion == 0 || driverVersion >= compile::versionNumberOf(release.version)) return {};
    return say(
        "Your driver runs CUDA up to {}.{}, and no nvcc that old can be fetched for this computer. Your code "
        "will run on the emulator, but it may not run on your GPU until you update the driver.",
        driverVersion / 1000, driverVersion % 1000 / 10);
}

}  // namespace warpglass::fetch
