// Each block of 256 threads sums its part of the n values
// into sums[blockIdx.x].
__global__ void blockSums(int n, const int* in,
                          int* sums) {
  // Your code goes here.
}
