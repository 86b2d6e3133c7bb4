// The machine and the process, as far as a page knows them.
#include "core/platform/machine.hpp"

#include <chrono>

#include <malloc.h>
#include <unistd.h>

#include "core/platform/open_gl.hpp"
#include "core/platform/this_process.hpp"
#include "core/platform/web/script.hpp"

namespace warpglass::platform {

std::uint64_t installedMemoryBytes() {
    return static_cast<std::uint64_t>(webMemoryLimit());
}

std::optional<std::uint64_t> availableMemoryBytes() {
    const std::uint64_t untouched = installedMemoryBytes() - peakMemoryBytes();
    if (untouched > installedMemoryBytes() / 2) return untouched;
    // Counting what has been freed goes through every block, so it is not done each time.
    static std::uint64_t inUse = 0;
    static std::chrono::steady_clock::time_point counted;
    if (const auto now = std::chrono::steady_clock::now(); now - counted > std::chrono::milliseconds(250)) {
        inUse = mallinfo().uordblks;
        counted = now;
    }
    return installedMemoryBytes() - inUse;
}

int usableCores() {
    return 1;
}

bool isDesktop() {
    return false;
}

bool hasDisplay() {
    return true;
}

std::string displayPlugins() {
    return "wasm";
}

void ruleOutBrokenOpenGl() {}

std::int64_t processId() {
    return getpid();
}

std::uint64_t peakMemoryBytes() {
    return reinterpret_cast<std::uintptr_t>(sbrk(0));
}

// A page cannot give memory back, and has no other thread to put first.
void releaseFreeHeap() {}
void lowerThreadPriority() {}

}  // namespace warpglass::platform
