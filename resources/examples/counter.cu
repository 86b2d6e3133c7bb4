// A read, an add and a write: three steps.
__global__ void plain(int* count) {
  int seen = *count;
  *count = seen + 1;
}

__global__ void atomic(int* count) {
  atomicAdd(count, 1);
}

// launch: plain<<<2, 128>>>(int[1]=0) // Plain
// launch: atomic<<<2, 128>>>(int[1]=0) // Atomic
