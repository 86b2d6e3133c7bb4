#include <cstdio>
#include <cstring>

__global__ void child(int from) {
  printf("child %d of thread %d\n", threadIdx.x, from);
}

// A launch inside a kernel.
__global__ void parent() {
  child<<<1, 4>>>(threadIdx.x);
}

__global__ void descend(int depth) {
  printf("depth %d\n", depth);
  if (depth < 3) descend<<<1, 1>>>(depth + 1);
}

int main(int argc, char** argv) {
  if (argc > 1 && !strcmp(argv[1], "recursion"))
    descend<<<1, 1>>>(1);
  else
    parent<<<1, 2>>>();
  cudaDeviceSynchronize();
}

// run: // Parent and children
// run: recursion // Recursion
