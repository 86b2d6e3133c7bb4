// Each element gets its own number.
__global__ void number(int* a, int W, int H) {
  int x = blockIdx.x * blockDim.x
        + threadIdx.x;
  int y = blockIdx.y * blockDim.y
        + threadIdx.y;
  if (x < W && y < H)
    a[y * W + x] = y * W + x;
}

// launch: number<<<dim3(3, 2), dim3(5, 3)>>>(int[5][13]=unset, 13, 5) // 13 x 5
