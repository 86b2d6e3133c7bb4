// Each block reverses 128 values.
__global__ void racy(int* a) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  int i = blockIdx.x * 128 + t;
  tile[t] = a[i];
  a[i] = tile[127 - t];
}

__global__ void reverse(int* a) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  int i = blockIdx.x * 128 + t;
  tile[t] = a[i];
  __syncthreads();
  a[i] = tile[127 - t];
}

// The launch gives the tile's size, in bytes.
__global__ void dynamic(int* a) {
  extern __shared__ int tile[];
  int t = threadIdx.x;
  int i = blockIdx.x * 128 + t;
  tile[t] = a[i];
  __syncthreads();
  a[i] = tile[127 - t];
}

// launch: racy<<<2, 128>>>(int[256]) // No barrier
// launch: reverse<<<2, 128>>>(int[256]) // With a barrier
// launch: dynamic<<<2, 128, 512>>>(int[256]) // 512 bytes
// launch: dynamic<<<2, 128, 128>>>(int[256]) // 128 bytes
// launch: dynamic<<<2, 128>>>(int[256]) // No size
