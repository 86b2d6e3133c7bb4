#include "kernels/measure/cublas.hpp"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/platform/libraries.hpp"

namespace warpglass::gpu {

std::unique_ptr<Cublas> Cublas::open() {
    static platform::Library* const library = platform::loadCublas(CUDART_VERSION / 1000);
    if (library == nullptr) return nullptr;
    const auto create = reinterpret_cast<int (*)(void**)>(platform::findFunction(library, "cublasCreate_v2"));
    const auto destroy =
        reinterpret_cast<int (*)(void*)>(platform::findFunction(library, "cublasDestroy_v2"));
    auto cublas = std::make_unique<Cublas>();
    cublas->sgemm_ = reinterpret_cast<Sgemm>(platform::findFunction(library, "cublasSgemm_v2"));
    void* handle = nullptr;
    if (!create || !destroy || !cublas->sgemm_ || create(&handle) != 0) return nullptr;
    cublas->handle_.reset(handle, destroy);
    return cublas;
}

Result<void> Cublas::multiply(int n, const float* a, const float* b, float* c) const {
    constexpr int notTransposed = 0;
    constexpr float one = 1, zero = 0;
    // cuBLAS reads matrices by column, so to it ours are transposed, and Cᵀ = Bᵀ * Aᵀ.
    const int status =
        sgemm_(handle_.get(), notTransposed, notTransposed, n, n, n, &one, b, n, a, n, &zero, c, n);
    if (status != 0) return fail(say("cuBLAS failed with status {}.", status));
    return {};
}

}  // namespace warpglass::gpu
