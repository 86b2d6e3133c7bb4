// How a thread of fill.cu writes down who it is, and where and when it runs.
#pragma once

#include "core/launch/thread_note.hpp"

__device__ inline unsigned threadNumber() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline size_t blockNumber() {
    return (size_t(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned blockSize() {
    return blockDim.x * blockDim.y * blockDim.z;
}

__device__ inline size_t gridSize() {
    return size_t(gridDim.x) * gridDim.y * gridDim.z;
}

/// Room for the notes of the blocks from `firstBlock` on.
struct Notes {
    warpglass::ThreadNote* all;
    size_t firstBlock;
};

class Note {
public:
    __device__ explicit Note(Notes notes)
        : place_(notes.all + (blockNumber() - notes.firstBlock) * blockSize() + threadNumber()) {
        unsigned long long now;
        unsigned sm, lane;
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
        asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
        asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
        // No register holds a warp's number in its block, so ask the hardware who sits in lane 0.
        const unsigned leader = __shfl_sync(__activemask(), threadNumber(), 0);

        note_.startNanoseconds = unsigned(now);
        note_.blockX = blockIdx.x;
        note_.blockY = blockIdx.y;
        note_.blockZ = blockIdx.z;
        note_.threadX = threadIdx.x;
        note_.threadY = threadIdx.y;
        note_.threadZ = threadIdx.z;
        note_.sm = sm;
        note_.warp = leader / 32;
        note_.lane = lane;
    }

    __device__ ~Note() { *place_ = note_; }

    __device__ void take(size_t element) {
        if (note_.elements++ == 0) note_.firstElement = element;
    }

private:
    warpglass::ThreadNote* place_;
    warpglass::ThreadNote note_{};
};

__global__ void fill(Notes notes, size_t W, size_t H, size_t D);
__global__ void fillFlat(Notes notes, size_t W, size_t H, size_t D);
__global__ void fillStrided(Notes notes, size_t W, size_t H, size_t D);
