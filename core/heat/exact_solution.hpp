#pragma once

#include <vector>

#include "core/heat/sample_grid.hpp"

namespace warpglass::heat {

/// The steady state of the standard plate by Fourier's series: the continuous problem, not the grid's.
std::vector<float> exactSteadyState(int size, const SampleGrid& grid);

/// The root mean square of the differences from it. The largest one would say little: next to the two corners
/// where 100 meets 20 it stays near 0.6, however fine the grid.
double rmsError(const Plate& plate);

}  // namespace warpglass::heat
