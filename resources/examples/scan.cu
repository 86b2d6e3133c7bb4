// Each round reads one row, writes the other.
__global__ void scan(int* a) {
  __shared__ int rows[2][8];
  int t = threadIdx.x;
  int from = 0;
  rows[from][t] = a[t];
  __syncthreads();
  for (int s = 1; s < 8; s *= 2) {
    int sum = rows[from][t];
    if (t >= s)
      sum += rows[from][t - s];
    from = 1 - from;
    rows[from][t] = sum;
    __syncthreads();
  }
  a[t] = rows[from][t];
}

// launch: scan<<<1, 8>>>(int[8]=1..) // Inclusive scan
