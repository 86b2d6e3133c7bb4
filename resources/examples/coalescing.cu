// Memory moves in sectors of 32 bytes.
__global__ void load(float* in,
    float* out, int first, int stride) {
  int t = threadIdx.x;
  int i = first + t * stride;
  float value = in[i];
  out[t] = value;
}

// Each thread adds 32 neighbours.
__global__ void chunks(float* in, float* sum) {
  int t = threadIdx.x;
  float mine = 0;
  for (int k = 0; k < 32; k++) {
    float value = in[t * 32 + k];
    mine += value * value;
  }
  atomicAdd(sum, mine);
}

// The warp reads 32 neighbours together.
__global__ void woven(float* in, float* sum) {
  int t = threadIdx.x;
  float mine = 0;
  for (int k = 0; k < 32; k++) {
    float value = in[k * 32 + t];
    mine += value * value;
  }
  atomicAdd(sum, mine);
}

// launch: load<<<1, 32>>>(float[1024], float[32]=0, 0, 1) // Consecutive
// launch: load<<<1, 32>>>(float[1024], float[32]=0, 1, 1) // Shifted by one
// launch: load<<<1, 32>>>(float[1024], float[32]=0, 0, 2) // Stride 2
// launch: load<<<1, 32>>>(float[1024], float[32]=0, 0, 32) // Stride 32
// launch: load<<<1, 32>>>(float[1024], float[32]=0, 31, -1) // Reversed
// launch: chunks<<<1, 32>>>(float[1024]={1, 2, 3, 4}, float[1]=0) // A chunk each
// launch: woven<<<1, 32>>>(float[1024]={1, 2, 3, 4}, float[1]=0) // Interleaved
