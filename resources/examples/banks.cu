// Shared word w is in bank w % 32.
__global__ void pick(float* out, int stride) {
  __shared__ float words[32 * 33];
  int t = threadIdx.x;
  for (int k = t; k <= 31 * stride; k += 32)
    words[k] = k;
  __syncthreads();
  int i = t * stride;
  float value = words[i];
  out[t] = value;
}

// launch: pick<<<1, 32>>>(float[32]=0, 2) // Stride 2
// launch: pick<<<1, 32>>>(float[32]=0, 1) // Stride 1
// launch: pick<<<1, 32>>>(float[32]=0, 3) // Stride 3
// launch: pick<<<1, 32>>>(float[32]=0, 8) // Stride 8
// launch: pick<<<1, 32>>>(float[32]=0, 32) // Stride 32
// launch: pick<<<1, 32>>>(float[32]=0, 33) // Stride 33
// launch: pick<<<1, 32>>>(float[32]=0, 0) // One word
