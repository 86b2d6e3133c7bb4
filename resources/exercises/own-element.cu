// Squares every element. There is exactly one thread for
// each.
__global__ void square(const int* in, int* out) {
  int i = threadIdx.x;
  out[i] = in[i] * in[i];
}
