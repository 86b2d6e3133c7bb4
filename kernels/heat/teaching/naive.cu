// One thread for each cell, and one launch for each step.
__global__ void heatNaive(const float* now, float* next,
                          const bool* held, int n, int pitch,
                          float r) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < 1 || col >= n - 1) return;  // a wall, or beyond
    if (row < 1 || row >= n - 1) return;

    int i = row * pitch + col;
    float centre = now[i];
    float across = now[i - 1] + now[i + 1];
    float along = now[i - pitch] + now[i + pitch];
    float warmed = fmaf(r, across + along, (1 - 4 * r) * centre);
    next[i] = held[i] ? centre : warmed;
}
