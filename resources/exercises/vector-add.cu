// sum = a + b, for n elements.
__global__ void add(int n, const float* a,
                    const float* b, float* sum) {
  // Your code goes here.
}
