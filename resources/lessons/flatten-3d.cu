// x varies fastest, then y, then z.
__device__ int flat(uint3 at, dim3 size) {
  return (at.z * size.y + at.y) * size.x + at.x;
}

__global__ void sign(uint3* blocks,
                     uint3* threads) {
  int block = flat(blockIdx, gridDim);
  int thread = flat(threadIdx, blockDim);
  int size = blockDim.x * blockDim.y
           * blockDim.z;
  int i = block * size + thread;
  blocks[i] = blockIdx;
  threads[i] = threadIdx;
}

// launch: sign<<<4, dim3(2, 3)>>>(uint3[24]=0, uint3[24]=0) // 24 records
// launch: sign<<<dim3(2, 2, 2), dim3(4, 2, 2)>>>(uint3[128]=0, uint3[128]=0) // 128 records
