const unsigned warp = 0xffffffff;

// Lanes hand values straight to each other.
__global__ void shuffled(int* a, int* total) {
  int t = threadIdx.x;
  int sum = a[t];
  for (int s = 16; s > 0; s /= 2)
    sum += __shfl_down_sync(warp, sum, s);
  if (t == 0) *total = sum;
}

// Counts on lockstep, which is not promised.
__global__ void hopeful(int* a, int* total) {
  __shared__ volatile int sum[32];
  int t = threadIdx.x;
  sum[t] = a[t];
  for (int s = 16; s > 0; s /= 2)
    if (t < s) sum[t] += sum[t + s];
  if (t == 0) *total = sum[0];
}

__global__ void synced(int* a, int* total) {
  __shared__ int sum[32];
  int t = threadIdx.x;
  sum[t] = a[t];
  for (int s = 16; s > 0; s /= 2) {
    __syncwarp();
    if (t < s) sum[t] += sum[t + s];
  }
  if (t == 0) *total = sum[0];
}

// Bit n of a ballot is lane n's vote.
__global__ void vote(unsigned* out) {
  int t = threadIdx.x;
  unsigned odd = __ballot_sync(warp, t % 2);
  if (t == 0) *out = odd;
}

// launch: shuffled<<<1, 32>>>(int[32]=1.., int[1]=0) // Shuffle
// launch: hopeful<<<1, 32>>>(int[32]=1.., int[1]=0) // Volatile
// launch: synced<<<1, 32>>>(int[32]=1.., int[1]=0) // Warp barrier
// launch: vote<<<1, 32>>>(unsigned[1]=0) // Ballot
