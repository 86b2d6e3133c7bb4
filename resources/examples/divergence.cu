// A warp runs one arm at a time.
__global__ void oddOrEven(int* out) {
  int t = threadIdx.x;
  int value;
  if (t % 2 == 0)
    value = t * 10;
  else
    value = -t;
  out[t] = value;
}

__global__ void lowOrHigh(int* out) {
  int t = threadIdx.x;
  int value;
  if (t < 32)
    value = t * 10;
  else
    value = -t;
  out[t] = value;
}

__global__ void straight(int* out) {
  int t = threadIdx.x;
  out[t] = t * 10;
}

// launch: oddOrEven<<<1, 64>>>(int[64]=0) // Odd or even
// launch: lowOrHigh<<<1, 64>>>(int[64]=0) // Below 32
// launch: straight<<<1, 48>>>(int[48]=0) // 48 threads
