// For the runtime library: memory whose pages can be locked, and memory that may not be there.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpglass::platform {

enum class PageAccess : std::uint8_t { None, Read, ReadWrite };

/// One large, sparse range of memory, seen at two addresses.
class TwoViews {
public:
    /// Puts the first view, all locked, at `address`. Gives the second, which is never locked, or null.
    std::uint8_t* map(std::uintptr_t address, std::uint64_t bytes);
    /// Gives the memory under these bytes back to the system.
    void discard(std::uint64_t offset, std::uint64_t bytes) const;

private:
    std::intptr_t handle_ = -1;
};

void protectPages(std::uintptr_t address, std::uint64_t bytes, PageAccess access);

/// Whether the process has any memory at `address`.
bool isMapped(std::uintptr_t address);
/// Copies as many bytes as can be read, with no fault, and says how many.
std::size_t copyReadable(void* to, std::uintptr_t from, std::size_t bytes);

}  // namespace warpglass::platform
