#pragma once

#include <vector>

namespace warpglass::bench {

/// The heat plate as one would first write it with OpenMP. Both buffers hold the walls; the result is in
/// `now`.
void stepWithPlainLoop(std::vector<float>& now, std::vector<float>& next, int size, int steps, float r,
                       int threads);

}  // namespace warpglass::bench
