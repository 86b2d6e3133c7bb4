// out[i] = in[i] + ... + in[i + 6]. in has n + 6 elements.
// Blocks have 128 threads, and n is a multiple of 128.
__global__ void window7(const int* in, int* out) {
  int i = blockIdx.x * 128 + threadIdx.x;
  int sum = 0;
  for (int k = 0; k < 7; ++k) sum += in[i + k];
  out[i] = sum;
}
