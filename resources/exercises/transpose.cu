// Transposes a matrix of height rows. Blocks are 32 x 32,
// and both sides are multiples of 32.
__global__ void transpose(int width, int height,
                          const float* in, float* out) {
  int x = blockIdx.x * 32 + threadIdx.x;
  int y = blockIdx.y * 32 + threadIdx.y;
  out[x * height + y] = in[y * width + x];
}
