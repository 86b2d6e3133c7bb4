#include "tests/soak/memory_log.hpp"

#include <QApplication>
#include <algorithm>
#include <cstdio>
#include <fstream>

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's own names
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" [[gnu::weak]] void __sanitizer_purge_allocator();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace warpglass::stress {
namespace {

constexpr double mebibyte = 1 << 20;
constexpr double allowedGrowth = 1.05;
// What the allocator keeps for itself depends on what was last freed.
constexpr double allowedResidentGrowth = 1.15;

double liveHeapBytes() {
    if (__sanitizer_get_current_allocated_bytes != nullptr)
        return static_cast<double>(__sanitizer_get_current_allocated_bytes());
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Without the freed memory that the sanitizer holds back to catch late uses.
double residentBytes() {
    if (__sanitizer_purge_allocator != nullptr) __sanitizer_purge_allocator();
    double mappedPages = 0, residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * getpagesize();
}

double medianOfThird(const std::vector<double>& all, int third) {
    std::vector<double> part(all.begin() + std::ssize(all) * third / 3,
                             all.begin() + std::ssize(all) * (third + 1) / 3);
    std::ranges::sort(part);
    return part[part.size() / 2];
}

bool staysFlat(const char* name, const std::vector<double>& all, double allowed) {
    const double middle = medianOfThird(all, 1), last = medianOfThird(all, 2);
    const bool isFlat = last <= middle * allowed;
    fmt::print("{}: {:.1f} MiB in the second third, {:.1f} MiB in the last: {}.\n", name, middle, last,
               isFlat ? "flat" : "GROWING");
    return isFlat;
}

}  // namespace

void MemoryLog::add(double minutes, int gestures) {
    if (heapMiB_.empty()) fmt::print("minutes  gestures  heap MiB  resident MiB  widgets\n");
    heapMiB_.push_back(liveHeapBytes() / mebibyte);
    residentMiB_.push_back(residentBytes() / mebibyte);
    fmt::print("{:7.1f}  {:8}  {:8.1f}  {:12.1f}  {:7}\n", minutes, gestures, heapMiB_.back(),
               residentMiB_.back(), QApplication::allWidgets().size());
    std::fflush(stdout);
}

bool MemoryLog::judge() const {
    if (heapMiB_.size() < 9) {
        fmt::print("The run is too short to judge its memory.\n");
        return true;
    }
    const bool heapIsFlat = staysFlat("Live heap", heapMiB_, allowedGrowth);
    return staysFlat("Resident", residentMiB_, allowedResidentGrowth) && heapIsFlat;
}

}  // namespace warpglass::stress
