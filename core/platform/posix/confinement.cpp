// Where Linux keeps what a confined child needs. restraints.cpp does the confining.
#include "core/platform/confinement.hpp"

#include <algorithm>
#include <filesystem>

namespace warpglass::platform {

void Confinement::allow(const std::string& place, Use use) {
    std::error_code missing;
    const std::string real = std::filesystem::canonical(place, missing);
    if (!missing) places[real] = std::max(places[real], use);
}

bool Confinement::allows(const std::string& realPath) const {
    return std::ranges::any_of(
        places, [path = realPath + '/'](const auto& place) { return path.starts_with(place.first + '/'); });
}

std::string fileThatTheGuardHides() {
    return "/dev/random";
}

Confinement installedSoftware(std::set<std::string> roots) {
    Confinement confinement;
    confinement.allow("/dev/null", Confinement::Use::Any);
    // Debian keeps the settings of nvcc in /etc.
    for (const char* place : {"/etc/ld.so.cache", "/etc/nvcc.profile"}) confinement.allow(place);
    roots.insert({"", "/usr", "/usr/local"});
    // Never a whole root, which may be someone's home.
    for (const std::string& root : roots)
        for (const char* part : {"bin", "include", "lib", "lib64", "libexec", "nvvm", "targets",
                                 "x86_64-conda-linux-gnu", "x86_64-pc-linux-gnu"})
            confinement.allow(root + '/' + part);
    return confinement;
}

void allowTheMachine(Confinement& confinement) {
    // Landlock itself keeps other processes' memory, variables and files in /proc out of reach.
    for (const char* place : {"/proc", "/sys", "/dev/random", "/dev/urandom", "/dev/zero", "/etc/localtime",
                              "/usr/share/locale", "/usr/share/zoneinfo"})
        confinement.allow(place);
    std::error_code ignored;
    for (const auto& device : std::filesystem::directory_iterator("/dev", ignored))
        if (const std::string name = device.path().filename(); name.starts_with("nvidia") || name == "dxg")
            confinement.allow(device.path(), Confinement::Use::Any);
}

}  // namespace warpglass::platform
