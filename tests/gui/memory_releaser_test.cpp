#include <algorithm>
#include <cstdint>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

#include "tests/gui/window_fixture.hpp"

namespace warpglass::test {
namespace {

using MemoryReleasing = WindowFixture;

bool isResident(std::uintptr_t address) {
    unsigned char state = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return mincore(reinterpret_cast<void*>(address - address % getpagesize()), 1, &state) == 0 &&
           (state & 1) != 0;
}

TEST_F(MemoryReleasing, HolesInTheHeapGoBackToTheSystemAfterDrawing) {
    open("launch");
    // Each is too small to be mapped by itself, and those that stay pin the heap above the others.
    constexpr std::size_t bytes = 64 << 10;
    std::vector<std::vector<char>> blocks(1024, std::vector<char>(bytes, 1));
    std::vector<std::uintptr_t> freed;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (index % 16 == 15) continue;
        freed.push_back(reinterpret_cast<std::uintptr_t>(&blocks[index][bytes / 2]));
        blocks[index] = std::vector<char>();
    }
    const auto mostAreGone = [&] { return std::ranges::count_if(freed, isResident) < std::ssize(freed) / 2; };
    EXPECT_FALSE(mostAreGone());
    window().update();
    EXPECT_TRUE(waitUntil(mostAreGone));
}

}  // namespace
}  // namespace warpglass::test
