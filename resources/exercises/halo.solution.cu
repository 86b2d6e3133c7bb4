// out[i] = in[i] + ... + in[i + 6]. in has n + 6 elements.
// Blocks have 128 threads, and n is a multiple of 128.
__global__ void window7(const int* in, int* out) {
  __shared__ int tile[128 + 6];
  int t = threadIdx.x;
  int i = blockIdx.x * 128 + t;
  tile[t] = in[i];
  if (t < 6) tile[128 + t] = in[i + 128];
  __syncthreads();
  int sum = 0;
  for (int k = 0; k < 7; ++k) sum += tile[t + k];
  out[i] = sum;
}
