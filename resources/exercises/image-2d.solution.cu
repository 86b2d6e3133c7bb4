// Each pixel p becomes 255 - p. The image is stored row by
// row.
__global__ void invert(int width, int height,
                       int* pixels) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int i = y * width + x;
  pixels[i] = 255 - pixels[i];
}
