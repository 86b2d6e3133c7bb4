#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/launch/dim3.hpp"

namespace warpglass {

struct ComputeCapability {
    int major = 0, minor = 0;
    /// 75 for 7.5, as in sm_75.
    int number() const { return major * 10 + minor; }
    bool operator==(const ComputeCapability&) const = default;
};

/// The limits of one GPU: a built-in profile, or what a real device reports.
struct DeviceProfile {
    std::string id;  ///< What --device takes, such as "rtx2070".
    std::string name;
    ComputeCapability capability;
    std::uint32_t smCount = 0;
    std::uint32_t coresPerSm = 0;
    std::uint32_t maxThreadsPerSm = 0;
    std::uint32_t maxBlocksPerSm = 0;
    std::uint32_t sharedBytesPerSm = 0;
    std::uint32_t optInSharedBytesPerBlock = 0;
    std::uint32_t reservedSharedBytesPerBlock = 0;
    std::uint32_t sharedAllocationUnitBytes = 0;
    std::uint64_t globalMemoryBytes = 0;
    std::uint32_t l2CacheBytes = 0;
    std::uint32_t clockKilohertz = 0;
    std::uint32_t memoryClockKilohertz = 0;
    std::uint32_t memoryBusBits = 0;

    // The same on every GPU from compute capability 7.5 up.
    std::uint32_t maxThreadsPerBlock = 1024;
    Dim3 maxBlock{1024, 1024, 64};
    Dim3 maxGrid{2147483647, 65535, 65535};
    std::uint32_t registersPerSm = 65536;
    std::uint32_t maxRegistersPerThread = 255;
    std::uint32_t sharedBytesPerBlock = 49152;
    std::uint32_t constantBytes = 65536;

    bool operator==(const DeviceProfile&) const = default;
};

std::span<const DeviceProfile> builtInProfiles();

/// The H100.
const DeviceProfile& defaultProfile();

/// Finds a built-in profile by id. Letter case, spaces and hyphens do not matter.
Result<DeviceProfile> findProfile(std::string_view id);

}  // namespace warpglass
