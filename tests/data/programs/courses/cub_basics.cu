// CUB's block and device algorithms.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cstdio>

__global__ void fill(int *out)
{
    using Scan = cub::BlockScan<int, 128>;
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Scan::TempStorage scan;
    __shared__ Reduce::TempStorage reduce;
    int before;
    Scan(scan).ExclusiveSum(threadIdx.x * 31 % 17 + blockIdx.x % 5, before);
    int total = Reduce(reduce).Sum(before);
    out[blockIdx.x * 128 + threadIdx.x] = threadIdx.x == 0 ? total : before;
}

int at(const int *place)
{
    int value;
    cudaMemcpy(&value, place, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

int main()
{
    const int n = 128 * 100;
    int *in, *out;
    void *scratch;
    size_t room = 1 << 20;
    cudaMalloc(&in, n * sizeof(int));
    cudaMalloc(&out, n * sizeof(int));
    cudaMalloc(&scratch, room);
    fill<<<n / 128, 128>>>(in);
    cub::DeviceReduce::Sum(scratch, room, in, out, n);
    printf("sum %d\n", at(out));
    cub::DeviceScan::ExclusiveSum(scratch, room, in, out, n);
    printf("scan %d\n", at(out + n - 1));
    cub::DeviceRadixSort::SortKeys(scratch, room, in, out, n);
    printf("sorted %d %d\n", at(out + n / 2), at(out + n - 1));
    cudaFree(in);
    cudaFree(out);
    cudaFree(scratch);
}
