// As written, cooperative groups are inlined with locals and lines of their own.
#include <cooperative_groups.h>

__global__ void together(int* a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int mine[2] = {a[i], a[63 - i]};
    cooperative_groups::this_grid().sync();
    a[i] = mine[i % 2];
}
