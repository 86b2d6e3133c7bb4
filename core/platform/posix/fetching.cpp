#include "core/platform/fetching.hpp"

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "core/platform/places.hpp"

namespace warpglass::platform {

std::string fetchedToolkitFolder() {
    for (const auto& [variable, below] : {std::pair{"XDG_DATA_HOME", ""}, {"HOME", "/.local/share"}})
        if (const char* root = std::getenv(variable); root != nullptr && *root == '/')
            return std::string(root) + below + "/Warpglass/toolkit";
    return {};
}

std::string trustedCertificatesFile() {
    if (const char* chosen = std::getenv("SSL_CERT_FILE"); chosen != nullptr && *chosen != 0) return chosen;
    // Debian and Arch use the first, Fedora the second, and openSUSE the third.
    for (const char* path : {"/etc/ssl/certs/ca-certificates.crt",
                             "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem"})
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) return path;
    return {};
}

std::string commandThatInstallsHostCompiler() {
    if (!findOnPath("dnf").empty()) return "sudo dnf install gcc-c++";
    if (!findOnPath("zypper").empty()) return "sudo zypper install gcc-c++";
    if (!findOnPath("pacman").empty()) return "sudo pacman -S gcc";
    return "sudo apt install g++";
}

void addUsualLibraryNames(const std::string& toolkit) {
    const std::filesystem::path root = toolkit;
    std::error_code ignored;
    std::filesystem::create_directory_symlink("lib", root / "lib64", ignored);
    std::vector<std::filesystem::path> numbered;
    for (const auto& entry : std::filesystem::directory_iterator(root / "lib", ignored))
        if (entry.path().stem().extension() == ".so") numbered.push_back(entry.path().filename());
    for (const std::filesystem::path& name : numbered)
        std::filesystem::create_symlink(name, root / "lib" / name.stem(), ignored);
}

}  // namespace warpglass::platform
