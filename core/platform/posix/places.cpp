#include "core/platform/places.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <sys/stat.h>
#include <unistd.h>

namespace warpglass::platform {

std::string findOnPath(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::string candidate = folder + "/" + std::string(name);
        struct stat status {};
        // A relative entry would find programs in whichever folder a user's file came from.
        if (folder.starts_with('/') && stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
            access(candidate.c_str(), X_OK) == 0)
            return candidate;
    }
    return {};
}

std::string ownExecutablePath() {
    std::array<char, 4096> path{};
    const ssize_t length = readlink("/proc/self/exe", path.data(), path.size());
    return length > 0 ? std::string(path.data(), length) : std::string();
}

std::string programFile(std::string path) {
    return path;
}

std::string cacheFolder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, {"HOME", "/.cache"}})
        if (const char* root = std::getenv(variable); root != nullptr && *root != 0)
            return std::string(root) + below;
    return {};
}

std::string plainTemporaryFolder() {
    return "/tmp";
}

std::vector<std::string> usualToolkitFolders() {
    return {"/usr/local/cuda", "/usr/local/cuda-13", "/usr/local/cuda-12", "/opt/cuda"};
}

bool isSystemInclude(std::string_view path) {
    return path.starts_with("/usr/include");
}

bool isInstalledFile(std::string_view path) {
    return path.starts_with("/usr/");
}

std::string libraryFile(std::string_view name) {
    return "lib" + std::string(name) + ".so";
}

std::pair<std::string, std::string> librarySearchWith(const std::vector<std::string>& folders) {
    constexpr const char* variable = "LD_LIBRARY_PATH";
    const char* others = std::getenv(variable);
    std::string list;
    for (const std::string& folder : folders) list += (list.empty() ? "" : ":") + folder;
    return {variable, others != nullptr && *others != 0 ? list + ":" + others : list};
}

std::vector<std::string> programLinkFlags() {
    return {"-Xlinker=--allow-shlib-undefined"};
}

std::string ownCommand() {
    const std::filesystem::path path = ownExecutablePath();
    std::error_code ignored;
    return std::filesystem::equivalent(findOnPath(path.filename().string()), path, ignored) ? path.filename()
                                                                                            : path;
}

std::string ownCacheFolder() {
    if (const char* chosen = std::getenv("WARPGLASS_CACHE"); chosen != nullptr && *chosen != 0) return chosen;
    return cacheFolder().empty() ? "" : cacheFolder() + "/warpglass";
}

std::string openMpFlag() {
    return "-Xcompiler=-fopenmp";
}

}  // namespace warpglass::platform
