// out[t] = in[0] + ... + in[t]. There is one block, with a
// thread for each value and 256 at most.
__global__ void scan(const int* in, int* out) {
  // Your code goes here.
}
