// The stopping test: a maximum for each block in shared memory,
// then one atomic each. Positive floats sort like their bits.
__device__ void reportChange(float change, unsigned* largest) {
    __shared__ unsigned inBlock;
    bool first = threadIdx.x == 0 && threadIdx.y == 0;
    if (first) inBlock = 0;
    __syncthreads();
    atomicMax(&inBlock, __float_as_uint(change));
    __syncthreads();
    if (first) atomicMax(largest, inBlock);
}

__device__ float mean(const float* t, int i, int pitch) {
    float across = t[i - 1] + t[i + 1];
    float along = t[i - pitch] + t[i + pitch];
    return 0.25f * (across + along);
}

// Jacobi: read the old plate, write a new one.
__global__ void jacobiSweep(const float* now, float* next,
                            const bool* held, int n, int pitch,
                            unsigned* largest) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * pitch + col;
    float change = 0;
    if (col < n && row < n) {
        float value = held[i] ? now[i] : mean(now, i, pitch);
        change = fabsf(value - now[i]);
        next[i] = value;
    }
    if (largest) reportChange(change, largest);
}

// Relaxed: in place, and blocks do not wait for each other. This
// is a race, so the result depends on the schedule.
__global__ void relaxedSweeps(float* plate, const bool* held, int n,
                              int pitch, int sweeps,
                              unsigned* largest) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * pitch + col;
    bool moves = col < n && row < n && !held[i];
    float change = 0;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        if (moves) {
            float value = mean(plate, i, pitch);
            change = fmaxf(change, fabsf(value - plate[i]));
            plate[i] = value;
        }
        __syncthreads();
    }
    if (largest) reportChange(change, largest);
}

// Red-black: in place, one colour of a chessboard for each launch.
// No cell has a neighbour of its own colour, so there is no race.
// With omega above 1 it overshoots on purpose: that is SOR.
__global__ void redBlackSweep(float* plate, const bool* held, int n,
                              int pitch, int colour, float omega,
                              unsigned* largest) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * pitch + col;
    bool mine = col < n && row < n && (col + row) % 2 == colour;
    float change = 0;
    if (mine && !held[i]) {
        float old = plate[i];
        float value = mean(plate, i, pitch);
        // __fmul_rn is never fused, so the CPU gets the same bits.
        if (omega != 1) value = old + __fmul_rn(omega, value - old);
        change = fabsf(value - old);
        plate[i] = value;
    }
    if (largest) reportChange(change, largest);
}
