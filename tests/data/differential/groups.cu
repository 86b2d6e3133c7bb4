// Cooperative groups and libcu++. Kernels that wait in a loop are in tests/data/kernels, and never run on a
// GPU.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>

#include "probe.cuh"

namespace cg = cooperative_groups;

PROBE(tiles) {
    const cg::thread_block block = cg::this_thread_block();
    const auto warp = cg::tiled_partition<32>(block);
    const auto eight = cg::tiled_partition<8>(warp);
    const int a = in[THREAD].a % 1000;
    Word result =
        cg::reduce(warp, a, cg::plus<int>()) + Word(cg::reduce(eight, float(a), cg::greater<float>()));
    result = result * 31 + cg::inclusive_scan(eight, a) + cg::exclusive_scan(warp, Word(a));
    result = result * 31 + eight.shfl(in[THREAD], 3).b + eight.ballot(a & 1) + warp.match_any(a % 3);
    const cg::thread_group four = cg::tiled_partition(block, 4);
    four.sync();
    block.sync();
    out[THREAD] = result + four.thread_rank() + eight.meta_group_rank() + cg::this_grid().thread_rank();
}

PROBE(partitions) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int a = in[THREAD].a % 1000;
    const cg::coalesced_group same = cg::labeled_partition(warp, a % 3);
    const cg::coalesced_group odd = cg::binary_partition(warp, (a & 1) != 0);
    Word result = same.size() * 100 + same.thread_rank() + same.shfl(a, 0);
    result = result * 31 + cg::reduce(odd, float(a), cg::plus<float>());
    out[THREAD] = result * 31 + cg::inclusive_scan(same, a);
}

PROBE(aggregatedIncrement) {
    if (in[THREAD].a % 3 == 0) return;
    const cg::coalesced_group active = cg::coalesced_threads();
    Word first = 0;
    if (active.thread_rank() == 0) first = atomicAdd(&out[0], Word(active.size()));
    out[1 + active.shfl(first, 0) + active.thread_rank()] = 1;
}

PROBE(groupCopy) {
    const cg::thread_block block = cg::this_thread_block();
    __shared__ alignas(16) Inputs staged[64];
    cg::memcpy_async(block, staged, in + blockIdx.x * 64, sizeof(staged));
    cg::wait(block);
    out[THREAD] = staged[63 - threadIdx.x].c;
}

PROBE(pipelinedCopy) {
    __shared__ alignas(16) Inputs staged[64];
    __pipeline_memcpy_async(&staged[threadIdx.x].a, &in[THREAD].a, 16, 4);
    __pipeline_memcpy_async(&staged[threadIdx.x].c, &in[THREAD].d, 8);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    const Inputs& other = staged[threadIdx.x ^ 33];
    out[THREAD] = other.a + other.b * 3 + other.c * 5;
}

PROBE(standardAtomics) {
    const Word a = in[THREAD].a;
    cuda::atomic_ref<Word, cuda::thread_scope_device>(out[0]).fetch_add(a, cuda::memory_order_relaxed);
    cuda::atomic_ref<Word, cuda::thread_scope_system>(out[1]).fetch_max(a);
    cuda::atomic_ref<float, cuda::thread_scope_device>(*reinterpret_cast<float*>(&out[2])) += float(a % 8);
    cuda::atomic_ref<Word, cuda::thread_scope_device>(out[3]).fetch_xor(a, cuda::memory_order_acq_rel);
    __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
    if (threadIdx.x == 0) count.store(5);
    __syncthreads();
    ++count;
    int expected = -1;
    count.compare_exchange_strong(expected, 0);
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
    __syncthreads();
    if (threadIdx.x >= 4) out[THREAD] = count.load(cuda::memory_order_acquire);
}
