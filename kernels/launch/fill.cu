// Three ways for a thread to find its element in an array of W x H x D.
// Where a real kernel would write a[i], these write down i.
#include "note.cuh"

__global__ void fill(Notes notes, size_t W, size_t H, size_t D) {
    Note me(notes);
    size_t x = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    size_t y = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
    size_t z = size_t(blockIdx.z) * blockDim.z + threadIdx.z;
    if (x < W && y < H && z < D)  // the guard
        me.take((z * H + y) * W + x);
}

__global__ void fillFlat(Notes notes, size_t W, size_t H, size_t D) {
    Note me(notes);
    size_t i = blockNumber() * blockSize() + threadNumber();
    if (i < W * H * D)  // the guard
        me.take(i);
}

__global__ void fillStrided(Notes notes, size_t W, size_t H, size_t D) {
    Note me(notes);
    size_t first = blockNumber() * blockSize() + threadNumber();
    size_t stride = gridSize() * blockSize();
    for (size_t i = first; i < W * H * D; i += stride) me.take(i);
}
