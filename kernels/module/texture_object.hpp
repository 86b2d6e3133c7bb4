#pragma once

#include <cstdint>

#include "kernels/device/owners.hpp"

namespace warpglass::gpu {

struct TexelFormat {
    cudaChannelFormatKind kind = cudaChannelFormatKindFloat;
    std::uint32_t channels = 1;
    std::uint32_t channelBytes = 4;
};

/// A texture that gives the nearest texel, with its edges clamped.
class TextureObject {
public:
    static Result<TextureObject> overMemory(void* deviceTexels, std::size_t bytes, TexelFormat format);
    /// A `height` of 0 makes it one-dimensional.
    static Result<TextureObject> overCopy(const void* hostTexels, std::size_t width, std::size_t height,
                                          TexelFormat format);

    cudaTextureObject_t handle() const { return *handle_; }

private:
    using Array = Owner<cudaArray_t, cudaFreeArray>;
    struct Destroy {
        void operator()(const cudaTextureObject_t* handle) const noexcept;
    };
    static Result<TextureObject> create(const cudaResourceDesc& resource, Array array);

    Array array_;
    std::unique_ptr<cudaTextureObject_t, Destroy> handle_;
};

}  // namespace warpglass::gpu
