#pragma once

#include <memory>

#include "core/base/result.hpp"

namespace warpglass::gpu {

/// NVIDIA's matrix library. It is looked for at run time, so Warpglass builds and starts without it.
class Cublas {
public:
    /// Null if it is not installed, or does not start.
    static std::unique_ptr<Cublas> open();

    /// Queues C = A * B for n x n row-major matrices, in float32.
    Result<void> multiply(int n, const float* a, const float* b, float* c) const;

private:
    using Sgemm = int (*)(void*, int, int, int, int, int, const float*, const float*, int, const float*, int,
                          const float*, float*, int);

    std::shared_ptr<void> handle_;
    Sgemm sgemm_ = nullptr;
};

}  // namespace warpglass::gpu
