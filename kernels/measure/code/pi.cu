// The midpoint rule for 4 / (1 + x * x) on [0, 1], with n intervals.
// Each thread sums one share of them, and the host adds the shares.
__global__ void piShares(long long n, double* shares) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    long long first = n * t / threads;
    long long end = n * (t + 1) / threads;
    double width = 1.0 / n;
    double sum = 0;
    for (long long i = first; i < end; ++i) {
        double x = (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    shares[t] = sum * width;
}
