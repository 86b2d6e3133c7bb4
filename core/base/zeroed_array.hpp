#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace warpglass {

struct FreeMemory {
    void operator()(void* memory) const { std::free(memory); }
};

/// An array of zeros that takes memory only for the pages that are written.
template <class T>
using ZeroedArray = std::unique_ptr<T[], FreeMemory>;

/// It is null if the computer has too little memory.
template <class T>
ZeroedArray<T> tryZeroedArray(std::uint64_t count) {
    // In a browser a size has only 32 bits.
    if (count >= SIZE_MAX) return {};
    return ZeroedArray<T>(static_cast<T*>(std::calloc(static_cast<std::size_t>(count) + 1, sizeof(T))));
}

template <class T>
ZeroedArray<T> zeroedArray(std::uint64_t count) {
    ZeroedArray<T> array = tryZeroedArray<T>(count);
    if (!array) throw std::bad_alloc();
    return array;
}

}  // namespace warpglass
