#include "app/process/memory_use.hpp"

#include <fstream>
#include <string>

namespace warpglass {

// getrusage() would also count what the parent held when it started this process.
std::uint64_t peakMemoryBytes() {
    std::ifstream status("/proc/self/status");
    std::uint64_t kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:" && status >> kibibytes) break;
    return kibibytes * 1024;
}

}  // namespace warpglass
