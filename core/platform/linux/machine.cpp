#include "core/platform/machine.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <sched.h>
#include <unistd.h>

namespace warpglass::platform {
namespace {

bool isSet(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != 0;
}

}  // namespace

std::uint64_t installedMemoryBytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

std::optional<std::uint64_t> availableMemoryBytes() {
    std::optional<std::uint64_t> available;
    std::ifstream info("/proc/meminfo");
    for (std::string word; !available && info >> word;)
        if (std::uint64_t kibibytes = 0; word == "MemAvailable:" && info >> kibibytes)
            available = kibibytes * 1024;
    if (std::uint64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
        available = std::min(available.value_or(limit), limit);
    return available;
}

int usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);)
        if (const auto colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2) == "unknown" ? "" : line.substr(colon + 2);
    return {};
}

std::string today() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    char text[16];
    return {text, std::strftime(text, sizeof text, "%F", localtime_r(&now, &parts))};
}

bool hasNvidiaCard() {
    constexpr unsigned nvidia = 0x10de, displayController = 0x03;
    std::error_code ignored;
    for (const auto& device : std::filesystem::directory_iterator("/sys/bus/pci/devices", ignored)) {
        unsigned vendor = 0, kind = 0;
        std::ifstream(device.path() / "vendor") >> std::hex >> vendor;
        std::ifstream(device.path() / "class") >> std::hex >> kind;
        if (vendor == nvidia && kind >> 16 == displayController) return true;
    }
    return false;
}

bool isDesktop() {
    return true;
}

bool hasDisplay() {
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

std::string displayPlugins() {
    return isSet("WAYLAND_DISPLAY") ? "wayland;xcb" : "xcb";
}

}  // namespace warpglass::platform
