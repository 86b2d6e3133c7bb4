// Correct ways to cooperate: none may get a finding. See README.md.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
namespace cg = cooperative_groups;
#define ARGUMENTS int *out, const int *in, int *unset
#define FULL 0xffffffff

// <<<4, 128>>> 130816
__global__ void treeReduction(ARGUMENTS) {
    __shared__ int sum[128];
    const int t = threadIdx.x;
    sum[t] = in[blockIdx.x * 128 + t];
    __syncthreads();
    for (int s = 64; s > 0; s /= 2) {
        if (t < s) sum[t] += sum[t + s];
        __syncthreads();
    }
    if (t == 0) atomicAdd(out, sum[0]);
}

// <<<1, 32>>> 496
__global__ void warpReductionWithSyncwarp(ARGUMENTS) {
    __shared__ volatile int sum[32];
    sum[threadIdx.x] = in[threadIdx.x];
    __syncwarp();
    for (int s = 16; s > 0; s /= 2) {
        if (threadIdx.x < s) sum[threadIdx.x] += sum[threadIdx.x + s];
        __syncwarp();
    }
    if (threadIdx.x == 0) out[0] = sum[0];
}

// <<<1, 32>>> 1 0 3 2
__global__ void syncwarpFromBothSidesOfABranch(ARGUMENTS) {
    __shared__ int swap[32];
    if (threadIdx.x % 2) {
        swap[threadIdx.x] = in[threadIdx.x];
        __syncwarp();
        out[threadIdx.x] = swap[threadIdx.x - 1];
    } else {
        swap[threadIdx.x] = threadIdx.x;
        __syncwarp();
        out[threadIdx.x] = swap[threadIdx.x + 1];
    }
}

// <<<1, 32>>> 7
__global__ void orderIsTransitiveAcrossPartialSyncs(ARGUMENTS) {
    __shared__ int word;
    if (threadIdx.x == 0) word = 7;
    if (threadIdx.x < 2) __syncwarp(0x3);
    if (threadIdx.x == 1 || threadIdx.x == 2) __syncwarp(0x6);
    if (threadIdx.x == 2) out[0] = word;
}

// <<<1, 32>>> 496 -1431655766 1 0 286331153 31 120
__global__ void warpOperations(ARGUMENTS) {
    int v = in[threadIdx.x], half = v;
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(FULL, v, d);
    for (int d = 8; d > 0; d /= 2) half += __shfl_xor_sync(FULL, half, d, 16);
    const int results[7] = {v,
                            (int)__ballot_sync(FULL, threadIdx.x % 2),
                            __any_sync(FULL, threadIdx.x == 5),
                            __all_sync(FULL, threadIdx.x),
                            (int)__match_any_sync(FULL, threadIdx.x % 4),
                            __reduce_max_sync(FULL, in[threadIdx.x]),
                            half};
    for (int i = 0; i < 7 && threadIdx.x == 0; ++i) out[i] = results[i];
}

// <<<1, 32>>> 120
__global__ void shuffleWhoseSpareLanesAreIgnored(ARGUMENTS) {
    const unsigned mask = __ballot_sync(FULL, threadIdx.x < 16);
    if (threadIdx.x >= 16) return;
    int v = in[threadIdx.x];
    for (int d = 8; d > 0; d /= 2) v += __shfl_down_sync(mask, v, d);
    if (threadIdx.x == 0) out[0] = v;
}

// <<<1, 96>>> 39 38
__global__ void returnBeforeBarrier(ARGUMENTS) {
    __shared__ int copy[96];
    if (threadIdx.x >= 40) {
        out[threadIdx.x] = -1;
        return;
    }
    copy[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = copy[39 - threadIdx.x];
}

// <<<1, 96>>> 39 38
__global__ void barrierInsideTheGuard(ARGUMENTS) {
    __shared__ int copy[96];
    if (threadIdx.x < 40) {
        copy[threadIdx.x] = in[threadIdx.x];
        __syncthreads();
        out[threadIdx.x] = copy[39 - threadIdx.x];
    }
}

// <<<1, 100>>> 34 0 1
__global__ void barriersThatCount(ARGUMENTS) {
    const int count = __syncthreads_count(threadIdx.x % 3 == 0), all = __syncthreads_and(threadIdx.x),
              any = __syncthreads_or(threadIdx.x == 99);
    if (threadIdx.x == 0) out[0] = count, out[1] = all, out[2] = any;
}

// <<<1, 96>>> 32 33
__global__ void namedBarrier(ARGUMENTS) {
    __shared__ int box[32];
    if (threadIdx.x / 32 == 1) {
        box[threadIdx.x % 32] = in[threadIdx.x];
        asm volatile("bar.arrive 1, 64;" ::: "memory");
    }
    if (threadIdx.x / 32 == 0) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        out[threadIdx.x] = box[threadIdx.x];
    }
}

// <<<3, 80>>> 240
__global__ void spinLock(ARGUMENTS) {
    while (atomicCAS(&out[1], 0, 1) != 0) {
    }
    __threadfence();
    out[0] += 1;
    __threadfence();
    atomicExch(&out[1], 0);
}

// <<<1, 64>>> 64
__global__ void sharedLockWithBlockFences(ARGUMENTS) {
    __shared__ int lock, total;
    if (threadIdx.x == 0) lock = total = 0;
    __syncthreads();
    for (bool done = false; !done;) {
        if (atomicExch(&lock, 1) != 0) continue;
        __threadfence_block();
        ++total;
        __threadfence_block();
        atomicExch(&lock, 0);
        done = true;
    }
    __syncthreads();
    if (threadIdx.x == 0) out[0] = total;
}

// <<<2, 32>>> 64
__global__ void ticketLockThatCountsItsTries(ARGUMENTS) {
    const int ticket = atomicAdd(&out[1], 1);
    int tries = 0;
    while (*(volatile int*)&out[2] != 63 - ticket) ++tries;
    __threadfence();
    out[0] += tries >= 0;
    __threadfence();
    atomicAdd(&out[2], 1);
}

// <<<5, 64>>> 10
__global__ void lastBlockSumsUp(ARGUMENTS) {
    __shared__ bool last;
    if (threadIdx.x == 0) {
        unset[blockIdx.x] = blockIdx.x;
        __threadfence();
        last = atomicInc((unsigned*)&out[1], gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (last && threadIdx.x < gridDim.x) atomicAdd(out, unset[threadIdx.x]);
}

// <<<4, 64>>> 255 254
__global__ void handMadeGridBarrier(ARGUMENTS) {
    const int i = blockIdx.x * 64 + threadIdx.x;
    unset[i] = i;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(&out[1000], 1);
        while (*(volatile int*)&out[1000] < gridDim.x) {
        }
    }
    __syncthreads();
    out[i] = unset[255 - i];
}

// <<<6, 64>>> 3 4
__global__ void gridSync(ARGUMENTS) {
    const cg::grid_group grid = cg::this_grid();
    const int i = grid.thread_rank();
    out[i] = i;
    for (int round = 0; round < 3; ++round) {
        grid.sync();
        const int next = out[(i + 1) % grid.size()];
        grid.sync();
        out[i] = next;
    }
}

// <<<1, 128>>> 28 2016 16
__global__ void tiles(ARGUMENTS) {
    const cg::thread_block block = cg::this_thread_block();
    const int small = cg::reduce(cg::tiled_partition<8>(block), in[threadIdx.x], cg::plus<int>());
    const int large = cg::reduce(cg::tiled_partition<64>(block), in[threadIdx.x], cg::plus<int>());
    if (threadIdx.x == 0) out[0] = small, out[1] = large;
    block.sync();
    if (threadIdx.x % 2 == 0 && threadIdx.x < 32) {
        const cg::coalesced_group active = cg::coalesced_threads();
        if (active.thread_rank() == 0) atomicAdd(&out[2], active.size());
    }
}

// <<<2, 1>>> 42
__global__ void releaseAndAcquire(ARGUMENTS) {
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(out[1]);
    if (blockIdx.x == 1) {
        unset[0] = 42;
        flag.store(1, cuda::memory_order_release);
    } else {
        while (flag.load(cuda::memory_order_acquire) == 0) {
        }
        out[0] = unset[0];
    }
}

__device__ void atomicMaxFloat(float* address, float value) {
    int old = *(int*)address, assumed;
    while (__int_as_float(old) < value) {
        assumed = old;
        old = atomicCAS((int*)address, assumed, __float_as_int(value));
        if (old == assumed) break;
    }
}
// <<<3, 64>>> 1128202240
__global__ void compareAndSwapLoop(ARGUMENTS) {
    atomicMaxFloat((float*)out, in[blockIdx.x * 64 + threadIdx.x]);
}

// <<<1, 64>>> 50462976
__global__ void neighbouringBytes(ARGUMENTS) {
    ((char*)out)[threadIdx.x] = threadIdx.x;
}

struct Padded {
    char tag;
    int value;
};
// <<<1, 2>>> 8 9
__global__ void copyingUndefinedBytes(ARGUMENTS) {
    __shared__ Padded box[2];
    __shared__ float4 points[2];
    Padded mine;
    mine.tag = 1;
    mine.value = 5 + threadIdx.x;
    box[threadIdx.x] = mine;
    points[threadIdx.x].x = 2;
    __syncthreads();
    ((Padded*)unset)[threadIdx.x] = box[threadIdx.x];
    ((float4*)unset)[8 + threadIdx.x] = points[1 - threadIdx.x];
    ((long long*)unset)[100 + threadIdx.x] = ((long long*)unset)[threadIdx.x];
    const Padded back = ((Padded*)unset)[100 + threadIdx.x];
    out[threadIdx.x] = back.tag + back.value + ((float4*)unset)[8 + threadIdx.x].x;
}

struct Flags {
    unsigned a : 3, b : 2;
};
// <<<1, 1>>> 7
__global__ void bitFields(ARGUMENTS) {
    Flags* flags = (Flags*)unset;
    flags[in[0]].a = 5;
    flags[in[0]].b = 2;
    out[0] = flags[in[1] - 1].a + flags[in[2] - 2].b;
}

// <<<1, 32>>> 0 3 6 9 0
__global__ void assignedOnlyWhereItIsUsed(ARGUMENTS) {
    int v;
    if (threadIdx.x < 4) v = in[threadIdx.x];
    __syncthreads();
    if (in[threadIdx.x] < 4) out[threadIdx.x] = v * 3;
}

// <<<1, 64>>> 495000
__global__ void longHealthyLoop(ARGUMENTS) {
    int total = 0;
    for (int i = 0; i < 10000; ++i) total += in[i % 100] + *(volatile const int*)in;
    if (threadIdx.x == 0) out[0] = total;
}

// <<<8, 64>>> 0 28
__global__ void lastBlockResetsTheTicketCounter(ARGUMENTS) {
    __shared__ bool isLast;
    if (threadIdx.x == 0) {
        unset[blockIdx.x] = blockIdx.x;
        __threadfence();
        isLast = atomicAdd(out, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (!isLast || threadIdx.x != 5) return;
    for (int i = 0; i < out[0]; ++i) out[1] += unset[i];
    out[0] = 0;
}

// <<<4, 64>>> 0
__global__ void lastTicketResetsTheCounter(ARGUMENTS) {
    if (atomicAdd(out, 1) == 255) out[0] = 0;
}
