#include "kernels/interop/shared_texture.hpp"

#include <cuda_gl_interop.h>

#include "core/base/say.hpp"

namespace warpglass::gpu {
namespace {

bool openGlRunsOnOurGpu() {
    unsigned count = 0;
    int device = -1;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    return check(status, say("looking for OpenGL's GPU")) && count > 0 && device == 0;
}

}  // namespace

SharedTexture::SharedTexture(Stream stream, Registration registration)
    : stream_(std::move(stream)), registration_(std::move(registration)) {}

Result<SharedTexture> SharedTexture::share(unsigned glTexture) {
    if (!openGlRunsOnOurGpu())
        return fail(say("OpenGL does not draw on the GPU that CUDA uses."),
                    say("On a laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 and "
                        "__GLX_VENDOR_LIBRARY_NAME=nvidia. WSL2 and remote displays cannot share textures."));
    // Urgent, so that a frame does not queue behind a solver that fills the GPU.
    auto stream = makeStream(StreamPriority::Urgent);
    if (!stream) return fail(stream.error());
    cudaGraphicsResource_t resource = nullptr;
    return check(cudaGraphicsGLRegisterImage(&resource, glTexture, GL_TEXTURE_2D,
                                             cudaGraphicsRegisterFlagsWriteDiscard),
                 say("sharing a texture with OpenGL"))
        .map([&] { return SharedTexture(std::move(*stream), Registration(resource)); });
}

Result<void> SharedTexture::write(const float* values, int columns, int rows) {
    cudaGraphicsResource_t resource = registration_.get();
    if (auto mapped = check(cudaGraphicsMapResources(1, &resource, stream_.get()), say("mapping a texture"));
        !mapped)
        return mapped;
    cudaArray_t array = nullptr;  // It may differ from one mapping to the next.
    cudaError_t status = cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
    const std::size_t rowBytes = columns * sizeof(float);
    if (status == cudaSuccess)
        status = cudaMemcpy2DToArrayAsync(array, 0, 0, values, rowBytes, rowBytes, rows,
                                          cudaMemcpyDeviceToDevice, stream_.get());
    const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &resource, stream_.get());
    if (status == cudaSuccess) status = unmapped;
    if (status == cudaSuccess) status = cudaStreamSynchronize(stream_.get());
    return check(status, say("writing a texture"));
}

}  // namespace warpglass::gpu
