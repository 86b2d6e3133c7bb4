// Each block of 128 threads reverses its 128 values.
__global__ void reverse(int* a) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  int i = blockIdx.x * 128 + t;
  tile[t] = a[i];
  a[i] = tile[127 - t];
}
