// Each pixel p becomes 255 - p. The image is stored row by
// row.
__global__ void invert(int width, int height,
                       int* pixels) {
  // Your code goes here.
}
