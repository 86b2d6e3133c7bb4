// Three ways to find an element of W x H x D.
// For an array too large to keep, a is null.
typedef unsigned long long big;

__global__ void fill(big* a,
                     big W, big H, big D) {
  big x = big(blockIdx.x) * blockDim.x + threadIdx.x;
  big y = blockIdx.y * blockDim.y + threadIdx.y;
  big z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < W && y < H && z < D) {
    big i = (z * H + y) * W + x;
    if (a) a[i] = i;
  }
}

__device__ big inOrder(uint3 at, dim3 size) {
  big row = big(at.z) * size.y + at.y;
  return row * size.x + at.x;
}

__device__ big volume(dim3 size) {
  return big(size.x) * size.y * size.z;
}

__global__ void fillFlat(big* a,
                         big W, big H, big D) {
  big block = inOrder(blockIdx, gridDim);
  big thread = inOrder(threadIdx, blockDim);
  big i = block * volume(blockDim) + thread;
  if (i < W * H * D)
    if (a) a[i] = i;
}

__global__ void fillStrided(big* a,
    big W, big H, big D) {
  big block = inOrder(blockIdx, gridDim);
  big thread = inOrder(threadIdx, blockDim);
  big i = block * volume(blockDim) + thread;
  big all = volume(gridDim) * volume(blockDim);
  for (; i < W * H * D; i += all)
    if (a) a[i] = i;
}

// launch: fill<<<dim3(3, 2), dim3(5, 3)>>>(unsigned long long[5][13]=unset, 13, 5, 1) // Cartesian
// launch: fillFlat<<<dim3(3, 2), dim3(5, 3)>>>(unsigned long long[5][13]=unset, 13, 5, 1) // Flat
// launch: fillStrided<<<2, 8>>>(unsigned long long[5][13]=unset, 13, 5, 1) // Grid-stride
