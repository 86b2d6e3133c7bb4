// The loops always take the same indices.
__global__ void fixed(float* in, float* out) {
  int t = threadIdx.x;
  float mine[4];
  for (int k = 0; k < 4; k++)
    mine[k] = in[t] + k;
  float sum = 0;
  for (int k = 0; k < 4; k++)
    sum += mine[k];
  out[t] = sum;
}

// The last index comes from the data.
__global__ void indexed(int* pick,
                        float* out) {
  int t = threadIdx.x;
  float mine[16];
  for (int k = 0; k < 16; k++)
    mine[k] = t + k;
  out[t] = mine[pick[t] % 16];
}

// launch: fixed<<<1, 32>>>(float[32], float[32]=0) // Fixed indices
// launch: indexed<<<1, 32>>>(int[32], float[32]=0) // Run-time index
