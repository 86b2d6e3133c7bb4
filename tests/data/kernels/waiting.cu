// libcu++'s ways to wait, and the copies that go with them. See README.md.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>

#pragma nv_diag_suppress static_var_with_dynamic_init

#define ARGUMENTS int *out, const int *in, int *unset

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

// <<<2, 96>>> 3 4 5
__global__ void barrierInRounds(ARGUMENTS) {
    __shared__ Barrier barrier;
    __shared__ int ring[96];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    int value = threadIdx.x;
    for (int round = 0; round < 3; ++round) {
        ring[threadIdx.x] = value;
        barrier.arrive_and_wait();
        value = ring[(threadIdx.x + 33) % 96];
        auto token = barrier.arrive();
        barrier.wait(std::move(token));
    }
    out[blockIdx.x * 96 + threadIdx.x] = value;
}

// <<<1, 64>>> 63 62
__global__ void barrierWithDropouts(ARGUMENTS) {
    __shared__ Barrier barrier;
    __shared__ int values[64];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    values[threadIdx.x] = threadIdx.x;
    if (threadIdx.x >= 40) return barrier.arrive_and_drop();
    barrier.arrive_and_wait();
    const int value = values[63 - threadIdx.x];
    barrier.arrive_and_wait();
    out[threadIdx.x] = value;
}

// <<<1, 64>>>
__global__ void arrivingIsNotWaiting(ARGUMENTS) {
    __shared__ Barrier barrier;
    __shared__ int values[64];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    values[threadIdx.x] = threadIdx.x;
    auto token = barrier.arrive();
    out[threadIdx.x] = values[threadIdx.x / 2];  // error race: values[
    barrier.wait(std::move(token));
}

// <<<1, 64>>> 63 62
__global__ void copyOnBarrier(ARGUMENTS) {
    const cg::thread_block block = cg::this_thread_block();
    __shared__ Barrier barrier;
    __shared__ alignas(16) int whole[64];
    __shared__ int odd[3];
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    block.sync();
    cuda::memcpy_async(block, whole, in, cuda::aligned_size_t<16>(sizeof(whole)), barrier);
    cuda::memcpy_async(block, odd, in, sizeof(odd), barrier);
    barrier.arrive_and_wait();
    out[threadIdx.x] = whole[63 - threadIdx.x] + odd[2] - 2;
}

// <<<1, 64>>> 636 632
__global__ void copyThroughPipeline(ARGUMENTS) {
    const cg::thread_block block = cg::this_thread_block();
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][64];
    auto pipeline = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int used = 0, fetched = 0; used < 4; ++used) {
        for (; fetched < 4 && fetched < used + 2; ++fetched) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], in + 64 * fetched, sizeof(stages[0]), pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        sum += stages[used % 2][63 - threadIdx.x];
        pipeline.consumer_release();
    }
    out[threadIdx.x] = sum;
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);
__device__ int guarded = 0;

// <<<3, 40>>> 120
__global__ void semaphoreAsLock(ARGUMENTS) {
    turn.acquire();
    out[0] = ++guarded;
    turn.release();
}

__device__ cuda::latch<cuda::thread_scope_device> allWritten(128);

// <<<4, 32>>> 127 126
__global__ void latchAcrossBlocks(ARGUMENTS) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[128 + i] = i;
    allWritten.arrive_and_wait();
    out[i] = out[255 - i];
}

__device__ cuda::atomic<bool, cuda::thread_scope_device> ready(false);
__device__ cuda::atomic<short, cuda::thread_scope_device> visitors(0);

// <<<2, 32>>> 42 42
__global__ void waitOnSmallAtomics(ARGUMENTS) {
    if (blockIdx.x == 1 && threadIdx.x == 7) {
        out[100] = 42;
        ready.store(true, cuda::memory_order_release);
        ready.notify_all();
    }
    ready.wait(false, cuda::memory_order_acquire);
    ++visitors;
    out[blockIdx.x * 32 + threadIdx.x] = out[100];
}

// <<<2, 128>>> 2016 6112
__global__ void tilesOfTwoWarps(ARGUMENTS) {
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    const int sum = cg::reduce(tile, int(threadIdx.x), cg::plus<int>());
    tile.sync();
    if (tile.thread_rank() == 0) out[blockIdx.x * 2 + tile.meta_group_rank()] = sum;
}
