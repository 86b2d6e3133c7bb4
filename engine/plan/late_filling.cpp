#include "engine/plan/late_filling.hpp"

#include <algorithm>

namespace warpglass::engine {
namespace {

/// An access is aligned to its size, and so never lies in two pieces.
constexpr std::uint64_t pieceBytes = 128;

}  // namespace

void LateFilling::add(const emulator::Allocation& allocation, arguments::Filler filler) {
    buffers_[allocation.base] = {std::move(filler),
                                 std::vector<bool>(allocation.info.bytes / pieceBytes + 1)};
}

void LateFilling::onAccess(const emulator::WarpStep&, const emulator::MemoryAccess& access) {
    const emulator::Region& region = access.region;
    const auto known = region.space == ptx::Space::Global ? buffers_.find(region.base) : buffers_.end();
    if (known == buffers_.end()) return;
    Unfilled& buffer = known->second;
    emulator::forEachLane(access.lanes, [&](std::uint32_t lane) {
        const std::uint64_t piece = (access.addressOf(lane) - region.base) / pieceBytes,
                            offset = piece * pieceBytes;
        if (buffer.isFilled[piece]) return;
        buffer.isFilled[piece] = true;
        buffer.filler({region.data + offset,
                       static_cast<std::size_t>(std::min(pieceBytes, region.info->bytes - offset))},
                      offset);
    });
}

}  // namespace warpglass::engine
