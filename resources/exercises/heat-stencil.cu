// One step of heat on an n x n plate. The walls, which are
// the outermost cells, must not be written. Blocks are 16
// x 16.
__global__ void heat(int n, float r,
                     const float* now, float* next) {
  // Your code goes here.
}
