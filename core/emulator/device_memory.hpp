#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/base/result.hpp"
#include "core/base/zeroed_array.hpp"
#include "core/emulator/array_info.hpp"
#include "core/emulator/device_limits.hpp"
#include "core/emulator/texture.hpp"

namespace warpglass::emulator {

enum class AllocationKind : std::uint8_t {
    Buffer,    ///< cudaMalloc, or an argument of a launch.
    Variable,  ///< __device__.
    Constant,  ///< __constant__.
    Heap,      ///< malloc in a kernel.
    Host,      ///< The host's own memory, which the device can reach: pinned, mapped or managed.
};

/// Beside each byte of memory the emulator keeps one that says whether it holds a value.
inline constexpr std::uint8_t neverWritten = 0;
inline constexpr std::uint8_t holdsValue = 0xff;

/// The size of an array's storage. It is whole words, because an atomic on a byte is one on the word around
/// it.
constexpr std::uint64_t paddedBytes(std::uint64_t bytes) {
    return (bytes + 3) / 4 * 4;
}

struct Allocation {
    Address base{};
    AllocationKind kind = AllocationKind::Buffer;
    ArrayInfo info;
    bool freed = false;  ///< Kept, without its contents, so that a later use can be explained.
    std::uint8_t* data = nullptr;
    /// It has neverWritten or holdsValue for each byte, and is null while every byte counts as written.
    ZeroedArray<std::uint8_t> written;
    bool tracksWrites = false;        ///< Without this, every byte always counts as written.
    std::uint64_t unwrittenHint = 0;  ///< This is where an unwritten byte was last found.
    /// The host has asked for it with cudaGetSymbolAddress.
    bool addressWasTaken = false;

    bool holds(Address address, std::uint64_t bytes) const {
        return !freed && address - base <= info.bytes && bytes <= info.bytes - (address - base);
    }
    std::span<std::uint8_t> bytes() const { return {data, freed ? 0 : static_cast<std::size_t>(info.bytes)}; }
    /// After filling `bytes()` from outside a kernel. The range must lie inside.
    void markWritten(std::uint64_t offset, std::uint64_t count);
    /// Starts to keep `written`, with no byte written yet. It fails if the computer has too little memory.
    bool trackWrites();
    /// Frees `written` if it has nothing to tell, which halves the memory of a full buffer.
    void dropMarksIfFull();
    /// Gives `written`, for marking bytes as unwritten. It is null only without `tracksWrites`.
    std::uint8_t* marks();
};

/// What outlives a launch: global and constant memory, and texture objects.
class DeviceMemory {
public:
    /// Allocations beyond `capacityBytes` in all are refused.
    explicit DeviceMemory(std::uint64_t capacityBytes = std::uint64_t{64} << 30)
        : capacityBytes_(capacityBytes) {}

    /// `info.bytes` of zeros that count as never written, aligned to 4096. The pointer stays valid.
    Result<Allocation*> allocate(AllocationKind kind, ArrayInfo info);
    /// Lets kernels reach the host's own memory at its own address. All of it counts as written.
    Allocation* adopt(void* hostMemory, ArrayInfo info);
    void release(Allocation& allocation);

    /// The allocation that `address` points into or, failing that, has most likely run off. It may be freed.
    Allocation* nearest(Address address);
    /// The live allocation that holds all of the range.
    Allocation* find(Address address, std::uint64_t bytes);
    /// In order of address.
    std::vector<Allocation*> liveAllocations();

    std::uint64_t usedBytes() const { return usedBytes_; }
    std::uint64_t freeBytes() const { return capacityBytes_ - usedBytes_; }
    std::uint64_t heapBytes() const { return heapBytes_; }
    /// How many textures, and allocations other than the heap's, have been given up so far.
    std::uint64_t removals() const { return removals_; }
    DeviceLimits limits;
    /// The size of the latest malloc in a kernel that the heap had no room for, or 0.
    std::uint64_t refusedHeapBytes = 0;

    /// Gives the cudaTextureObject_t, or says why the description cannot be used.
    Result<std::uint64_t> createTexture(const Texture& texture);
    void destroyTexture(std::uint64_t handle) { removals_ += textures_.erase(handle); }
    const Texture* findTexture(std::uint64_t handle) const;

private:
    struct Entry {
        Allocation allocation;
        ZeroedArray<std::uint8_t> storage;
    };

    std::map<Address, Entry> entries_;
    std::map<std::uint64_t, Texture> textures_;
    std::uint64_t capacityBytes_;
    std::uint64_t usedBytes_ = 0;
    std::uint64_t heapBytes_ = 0;
    std::uint64_t removals_ = 0;
    Address next_ = deviceWindow.base;
    std::uint64_t lastTexture_ = 0;
};

}  // namespace warpglass::emulator
