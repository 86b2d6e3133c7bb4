#pragma once

#include <memory>

#include "core/launch/launch_record.hpp"

namespace warpglass::gpu {

inline constexpr std::uint32_t mostMeasuredThreads = 1U << 24;

enum class Unmeasurable {
    TooManyThreads,
    TooMuchData,     ///< A grid-stride loop would run for too long, or an index would pass 64 bits.
    OtherRegisters,  ///< The recording kernel has the registers it has.
};

/// Why a legal launch is not sent to the GPU; nothing if it is.
std::optional<Unmeasurable> whyUnmeasurable(const LaunchRecord& model);

/// Runs the recording kernel and waits for it. The threads' notes stay on the GPU until they are asked for.
Result<std::shared_ptr<const LaunchRecord>> measureLaunch(LaunchSetup setup);

}  // namespace warpglass::gpu
