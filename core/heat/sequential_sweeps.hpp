#pragma once

#include <memory>

#include "core/heat/solver.hpp"

namespace warpglass::heat {

/// A steady-state method as plain loops on one core. Jacobi, red-black and SOR give the GPU's bits.
/// Method::Relaxed is a model of the GPU's race: block after block makes all its sweeps, in the chosen order.
std::unique_ptr<Solver> makeSequentialSolver(Plate plate, Method method, Dim3 block,
                                             Relaxation relaxation = {});

}  // namespace warpglass::heat
