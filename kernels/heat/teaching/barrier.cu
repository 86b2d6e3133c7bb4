// Waits until `expected` arrivals have been counted. A block that
// cannot start never arrives, so the wait gives up in the end.
__device__ bool meet(unsigned* arrived, unsigned expected,
                     int spinLimit) {
    __syncthreads();  // this block's writes are all made
    int spins = 0;
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        __threadfence();  // ...and other blocks can see them
        atomicAdd(arrived, 1);
        volatile unsigned* count = arrived;
        while (*count < expected && spins < spinLimit) ++spins;
        __threadfence();
    }
    return __syncthreads_and(spins < spinLimit);
}

// Many steps in one launch. All blocks meet after each step.
__global__ void heatBarrier(float* now, float* next,
                            const bool* held, int n, int pitch,
                            float r, int steps, unsigned* arrived,
                            int* stuck, int spinLimit) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * pitch + col;
    bool inner = col > 0 && col < n - 1 && row > 0 && row < n - 1;
    unsigned blocks = gridDim.x * gridDim.y;

    for (int step = 1; step <= steps; ++step) {
        if (inner) {
            float centre = now[i];
            float across = now[i - 1] + now[i + 1];
            float along = now[i - pitch] + now[i + pitch];
            float kept = (1 - 4 * r) * centre;
            float warmed = fmaf(r, across + along, kept);
            next[i] = held[i] ? centre : warmed;
        }
        if (!meet(arrived, step * blocks, spinLimit)) {
            atomicExch(stuck, 1);
            return;
        }
        float* old = now;
        now = next;
        next = old;
    }
}
