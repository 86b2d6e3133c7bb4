// Each block copies its cells, and a halo of their neighbours,
// to shared memory. Then every thread reads from that tile.
__global__ void heatSharedTile(const float* now, float* next,
                               const bool* held, int n, int pitch,
                               float r) {
    extern __shared__ float tile[];
    int x = threadIdx.x, y = threadIdx.y, width = blockDim.x + 2;
    int col = blockIdx.x * blockDim.x + x;
    int row = blockIdx.y * blockDim.y + y;
    int i = row * pitch + col;
    int t = (y + 1) * width + (x + 1);
    bool inner = col > 0 && col < n - 1 && row > 0 && row < n - 1;

    if (col < n && row < n) tile[t] = now[i];
    if (inner) {  // threads at the block's edge fetch the halo
        if (x == 0) tile[t - 1] = now[i - 1];
        if (x == blockDim.x - 1) tile[t + 1] = now[i + 1];
        if (y == 0) tile[t - width] = now[i - pitch];
        if (y == blockDim.y - 1) tile[t + width] = now[i + pitch];
    }
    __syncthreads();  // wait until the whole tile is there

    if (!inner) return;
    float centre = tile[t];
    float across = tile[t - 1] + tile[t + 1];
    float along = tile[t - width] + tile[t + width];
    float warmed = fmaf(r, across + along, (1 - 4 * r) * centre);
    next[i] = held[i] ? centre : warmed;
}
