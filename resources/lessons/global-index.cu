// Every thread runs this, with its own i.
__global__ void square(float* a) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  a[i] = a[i] * a[i];
}

struct Record { int block, thread; };
__global__ void sign(Record* records) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  records[i].block = blockIdx.x;
  records[i].thread = threadIdx.x;
}

// launch: square<<<4, 8>>>(float[4][8]) // Squares
// launch: sign<<<3, 4>>>(int[12][2]=0) // Records
