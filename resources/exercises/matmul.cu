// C = A * B. A is n x m, B is m x k, and C is n x k, all
// stored row by row. Blocks are 16 x 16, with x along a
// row of C.
__global__ void matmul(int n, int m, int k,
                       const float* a,
                       const float* b, float* c) {
  // Your code goes here.
}
