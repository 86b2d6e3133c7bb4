#pragma once

#include <memory>
#include <optional>

#include "core/heat/solver.hpp"
#include "core/heat/tuned_shape.hpp"

namespace warpglass::heat {

/// The fastest solver. Without a `shape`, it times the candidates on this GPU and this plate, and keeps the
/// best.
Result<std::unique_ptr<Solver>> makeTunedSolver(const Plate& plate, float rate,
                                                const std::optional<TunedShape>& shape = {});

}  // namespace warpglass::heat
