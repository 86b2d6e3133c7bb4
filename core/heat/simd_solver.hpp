#pragma once

#include <memory>

#include "core/heat/solver.hpp"

namespace warpglass::heat {

/// The cores that this process may use.
int usableCores();

/// The fast CPU solver of the heat equation: threads, vectors, and many steps for each trip to memory.
std::unique_ptr<Solver> makeSimdSolver(Plate plate, float rate, int threads = usableCores());

}  // namespace warpglass::heat
