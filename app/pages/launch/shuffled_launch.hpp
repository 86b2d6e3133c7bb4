#pragma once

#include <memory>

#include "core/launch/launch_record.hpp"

namespace warpglass {

/// The same launch, with its blocks handed to the SMs in another order. Seed 0, a measured launch and one of
/// over 65,536 blocks stay as they are.
std::shared_ptr<const LaunchRecord> withShuffledBlocks(std::shared_ptr<const LaunchRecord> record,
                                                       std::uint32_t seed);

}  // namespace warpglass
