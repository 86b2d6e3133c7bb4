#pragma once

namespace warpglass::heat {

/// One step for `count` cells of a row, held or not. It reads mid[-1] and mid[count] too.
using RowStep = void (*)(const float* up, const float* mid, const float* down, float* out, int count,
                         float rate);

/// The version for the widest vectors that this processor has.
RowStep bestRowStep();

/// Their name, such as "AVX2".
const char* simdName();

}  // namespace warpglass::heat
