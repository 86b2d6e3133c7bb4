#include "kernels/module/texture_object.hpp"

#include <algorithm>

#include "core/base/say.hpp"
#include "kernels/device/cuda_check.hpp"

namespace warpglass::gpu {
namespace {

cudaChannelFormatDesc channelsOf(TexelFormat format) {
    const auto bits = [&](std::uint32_t channel) {
        return channel < format.channels ? static_cast<int>(8 * format.channelBytes) : 0;
    };
    return {bits(0), bits(1), bits(2), bits(3), format.kind};
}

}  // namespace

void TextureObject::Destroy::operator()(const cudaTextureObject_t* handle) const noexcept {
    cudaDestroyTextureObject(*handle);
    delete handle;
}

Result<TextureObject> TextureObject::create(const cudaResourceDesc& resource, Array array) {
    cudaTextureDesc sampling{};
    std::ranges::fill(sampling.addressMode, cudaAddressModeClamp);
    cudaTextureObject_t handle = 0;
    return check(cudaCreateTextureObject(&handle, &resource, &sampling, nullptr), say("making a texture"))
        .map([&] {
            TextureObject texture;
            texture.array_ = std::move(array);
            texture.handle_.reset(new cudaTextureObject_t(handle));
            return texture;
        });
}

Result<TextureObject> TextureObject::overMemory(void* deviceTexels, std::size_t bytes, TexelFormat format) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {deviceTexels, channelsOf(format), bytes};
    return create(resource, {});
}

Result<TextureObject> TextureObject::overCopy(const void* hostTexels, std::size_t width, std::size_t height,
                                              TexelFormat format) {
    const cudaChannelFormatDesc channels = channelsOf(format);
    const std::size_t rowBytes = width * format.channels * format.channelBytes;
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    cudaError_t status = cudaMallocArray(&resource.res.array.array, &channels, width, height);
    Array array(resource.res.array.array);
    if (status == cudaSuccess)
        status = cudaMemcpy2DToArray(array.get(), 0, 0, hostTexels, rowBytes, rowBytes,
                                     std::max<std::size_t>(height, 1), cudaMemcpyHostToDevice);
    return check(status, say("filling a texture")).and_then([&] {
        return create(resource, std::move(array));
    });
}

}  // namespace warpglass::gpu
