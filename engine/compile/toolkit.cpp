#include "engine/compile/toolkit.hpp"

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <vector>

#include "core/base/say.hpp"
#include "core/platform/fetching.hpp"
#include "core/platform/machine.hpp"
#include "core/platform/places.hpp"
#include "engine/process/process.hpp"

namespace warpglass::compile {
namespace {

namespace fs = std::filesystem;

std::mutex listenerMutex;
std::function<void()> missingToolkitListener;

std::string howToGetNvcc() {
    return say(
        "Install the CUDA toolkit with `warpglass fetch-nvcc`, which needs no GPU and no root. "
        "WARPGLASS_NVCC can name an nvcc of CUDA 12 or later that is not on PATH.");
}

std::vector<std::string> likelyNvccPaths() {
    const std::string below = platform::programFile("/bin/nvcc");
    std::vector<std::string> paths{fs::path(platform::ownExecutablePath()).parent_path() /
                                   ("toolkit" + below)};
    if (const std::string fetched = platform::fetchedToolkitFolder(); !fetched.empty())
        paths.push_back(fetched + below);
    paths.push_back(platform::findOnPath("nvcc"));
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"})
        if (const char* root = std::getenv(variable)) paths.push_back(root + below);
    for (const std::string& root : platform::usualToolkitFolders()) paths.push_back(root + below);
    paths.emplace_back(WARPGLASS_BUILD_NVCC);
    return paths;
}

}  // namespace

Result<Toolkit> findToolkit() {
    if (!platform::isDesktop())
        return fail(say("This code has to be compiled, and there is no compiler in a browser."),
                    say("Open it in the desktop program. A scene or a link made there runs here."));
    const char* variable = std::getenv("WARPGLASS_NVCC");
    const std::string chosen = variable != nullptr ? variable : "";
    if (chosen == "none")
        return fail(say("There is no nvcc to compile with, because WARPGLASS_NVCC is \"none\"."),
                    howToGetNvcc());
    if (!chosen.empty()) {
        const std::string onPath = chosen.find('/') == std::string::npos ? platform::findOnPath(chosen) : "";
        return examineNvcc(onPath.empty() ? chosen : onPath).map_error([](const Error& error) {
            return Error{error.cause,
                         say("Set WARPGLASS_NVCC to the nvcc of CUDA 12 or later, or unset it.")};
        });
    }
    Result<Toolkit> found = fail(say("nvcc, the CUDA compiler, was not found."), howToGetNvcc());
    for (const std::string& path : likelyNvccPaths()) {
        std::error_code ignored;
        if (!found && fs::exists(path, ignored)) found = examineNvcc(path);
    }
    return found;
}

Result<Toolkit> requireToolkit() {
    Result<Toolkit> found = findToolkit();
    const std::scoped_lock lock(listenerMutex);
    if (!found && missingToolkitListener) missingToolkitListener();
    return found;
}

void setMissingToolkitListener(std::function<void()> listener) {
    const std::scoped_lock lock(listenerMutex);
    missingToolkitListener = std::move(listener);
}

bool isNvccChosenByUser() {
    const char* variable = std::getenv("WARPGLASS_NVCC");
    return variable != nullptr && *variable != 0;
}

Result<Toolkit> examineNvcc(const std::string& path) {
    // nvcc finds its toolkit from the path it is called by, so links are followed, but not to ccache.
    std::error_code ignored;
    const fs::path real = fs::canonical(path, ignored);
    const fs::path nvcc =
        real.filename() == platform::programFile("nvcc") ? real : fs::absolute(path, ignored);

    const auto answer = runProcess({.command = {nvcc, "--version"}, .timeout = std::chrono::seconds(20)});
    if (!answer) return fail(answer.error().cause, howToGetNvcc());
    const std::size_t at = answer->out.find(", V");
    if (!answer->succeeded() || at == std::string::npos)
        return fail(say("{} does not answer as nvcc does.", path), howToGetNvcc());

    Toolkit toolkit{.nvcc = nvcc, .root = nvcc.parent_path().parent_path()};
    toolkit.version = answer->out.substr(at + 3, answer->out.find('\n', at) - at - 3);
    toolkit.number = versionNumberOf(toolkit.version);
    if (toolkit.number < 12000)
        return fail(say("{} belongs to CUDA {}, which is too old.", path, toolkit.version), howToGetNvcc());
    return toolkit;
}

int versionNumberOf(const std::string& version) {
    const char* minor = version.c_str() + (version.find('.') + 1);
    return 1000 * std::atoi(version.c_str()) + 10 * std::atoi(minor);
}

}  // namespace warpglass::compile
