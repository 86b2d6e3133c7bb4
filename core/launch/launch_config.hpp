#pragma once

#include <cstdint>

#include "core/launch/dim3.hpp"

namespace warpglass {

/// What stands between <<< and >>>.
struct LaunchConfig {
    Dim3 grid;
    Dim3 block;
    std::uint64_t dynamicSharedBytes = 0;
    bool operator==(const LaunchConfig&) const = default;
};

/// What a compiled kernel needs, whatever it is launched with.
struct KernelResources {
    std::uint32_t registersPerThread = 32;
    std::uint64_t staticSharedBytes = 0;
    /// Dynamic shared memory allowed through cudaFuncSetAttribute; 0 leaves the default limit.
    std::uint64_t optInSharedBytes = 0;
    bool operator==(const KernelResources&) const = default;
};

}  // namespace warpglass
