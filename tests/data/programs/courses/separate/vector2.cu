#include "vector2.cuh"

__constant__ float gain = 2;
__device__ int calls;

__host__ __device__ float Vector2::dot(const Vector2 &other) const
{
#ifdef __CUDA_ARCH__
    atomicAdd(&calls, 1);
#endif
    return x * other.x + y * other.y;
}
