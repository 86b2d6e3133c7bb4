#pragma once

namespace warpglass {

/// How device code is compiled.
enum class BuildMode {
    AsWritten,  ///< nvcc -G: every branch, variable and bug survives.
    Optimised,  ///< nvcc -O3 -lineinfo: what a GPU would run, and so the one to count.
};

}  // namespace warpglass
