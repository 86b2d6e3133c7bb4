// y = a * x + y for n elements, with a grid of any size.
__global__ void saxpy(int n, float a,
                      const float* x, float* y) {
  int first = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  for (int i = first; i < n; i += stride) {
    y[i] = a * x[i] + y[i];
  }
}
