#pragma once

#include "core/base/result.hpp"
#include "kernels/device/owners.hpp"

namespace warpglass::gpu {

/// An OpenGL R32F texture that CUDA may write. The texture's context must be current for every call,
/// the destructor included, and the texture must outlive this.
class SharedTexture {
public:
    static Result<SharedTexture> share(unsigned glTexture);

    /// Fills the texture's first rows and columns from a packed array in GPU memory, without leaving the GPU.
    /// `values` may be reused on return.
    Result<void> write(const float* values, int columns, int rows);

private:
    using Registration = Owner<cudaGraphicsResource_t, cudaGraphicsUnregisterResource>;
    SharedTexture(Stream stream, Registration registration);

    Stream stream_;
    Registration registration_;
};

}  // namespace warpglass::gpu
