// Each thread copies one byte of a text.
__global__ void greet(char* out, int n) {
  char text[12] = "Hello CUDA";
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  if (i < n)
    out[i] = text[i];
}

__global__ void unguarded(char* out) {
  char text[12] = "Hello CUDA";
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = text[i];
}

// launch: greet<<<3, 4>>>(char[11]=0, 11) // Twelve threads
// launch: greet<<<1, 1>>>(char[11]=0, 11) // One thread
// launch: unguarded<<<3, 4>>>(char[11]=0) // No guard
