#include "kernels/heat/teaching/barrier.cu"
#include "kernels/heat/teaching/cooperative.cu"
#include "kernels/heat/teaching/laplace.cu"
#include "kernels/heat/teaching/naive.cu"
#include "kernels/heat/teaching/shared_tile.cu"
#include "kernels/heat/teaching/texture.cu"
#include "kernels/heat/teaching_kernels.hpp"

namespace warpglass::heat {

const void* teachingKernel(Method method) {
    const auto address = [](auto kernel) { return reinterpret_cast<const void*>(kernel); };
    switch (method) {
        case Method::Naive: return address(heatNaive);
        case Method::SharedTile: return address(heatSharedTile);
        case Method::Texture: return address(heatTexture);
        case Method::HandMadeBarrier: return address(heatBarrier);
        case Method::Cooperative: return address(heatCooperative);
        case Method::Jacobi: return address(jacobiSweep);
        case Method::Relaxed: return address(relaxedSweeps);
        case Method::RedBlack:
        case Method::Sor: return address(redBlackSweep);
        default: return nullptr;
    }
}

}  // namespace warpglass::heat
