#include "kernels/device/cuda_check.hpp"

#include "core/base/say.hpp"

namespace warpglass::gpu {

Result<void> check(cudaError_t status, std::string_view doing) {
    if (status == cudaSuccess) return {};
    cudaGetLastError();  // Otherwise the next launch would be blamed for this error too.
    return fail(say("The GPU failed while {}: {} ({}).", doing, cudaGetErrorString(status),
                    cudaGetErrorName(status)));
}

Result<void> checkLaunch(std::string_view kernel) {
    const cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess) return {};
    return check(status, say("launching {}", kernel));
}

}  // namespace warpglass::gpu
