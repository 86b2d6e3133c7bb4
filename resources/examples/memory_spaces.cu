__device__ int visits;
__constant__ int weight[4] = {1, 2, 3, 4};

// A variable in each memory space.
__global__ void spaces(int* out) {
  __shared__ int ours[32];
  int t = threadIdx.x;
  int mine[4];
  for (int k = 0; k < 4; k++)
    mine[k] = t * weight[k];
  ours[t] = mine[t % 4];
  __syncthreads();
  out[blockIdx.x * 32 + t] += ours[31 - t];
  if (t == 0) atomicAdd(&visits, 1);
}

__constant__ float table[32] = {
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
  14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
  25, 26, 27, 28, 29, 30, 31, 32};

// Constant memory serves one address a time.
__global__ void lookUp(float* out, int k) {
  int t = threadIdx.x;
  float same = table[k];
  float own = table[t];
  out[t] = same + own;
}

// A read off the edge gets the edge's texel.
__global__ void blur(cudaTextureObject_t pic,
                     float* out) {
  int x = threadIdx.x, y = threadIdx.y;
  float left = tex2D<float>(pic, x - 1, y);
  float right = tex2D<float>(pic, x + 1, y);
  float up = tex2D<float>(pic, x, y - 1);
  float down = tex2D<float>(pic, x, y + 1);
  float sum = left + right + up + down;
  out[y * 8 + x] = sum / 4;
}

// launch: spaces<<<2, 32>>>(int[64]=0) // First launch
// then: spaces<<<2, 32>>>(out) // Second launch
// launch: lookUp<<<1, 32>>>(float[32]=0, 5) // Constant table
// launch: blur<<<1, dim3(8, 4)>>>(texture:float[8][8], float[4][8]=0) // Texture
