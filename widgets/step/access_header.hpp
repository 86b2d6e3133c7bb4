// The upper half of the global and shared memory views: which access it is, and its lanes.
#pragma once

#include <array>
#include <optional>

#include "widgets/step/sheet.hpp"

namespace warpglass::step {

struct AccessHeader {
    const trace::Access* access = nullptr;
    /// The lane whose links stand out: the selected thread's, or else the first.
    std::uint32_t lane = 0;
    std::array<QPointF, lanesPerWarp> feet;  ///< Where each lane's link begins.
};

/// Shows the step's access to `space` or, if it has none, the selected warp's latest. If there is none of
/// those either it says so, and gives nothing. Leaves a margin for labels at the left of the free area.
std::optional<AccessHeader> addAccessHeader(Sheet& sheet, ptx::Space space);

/// The strip of that margin that is level with `row`.
QRectF marginBeside(const Sheet& sheet, const QRectF& row);

}  // namespace warpglass::step
