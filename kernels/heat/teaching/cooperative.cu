#include <cooperative_groups.h>

// Many steps in one launch. The grid is no larger than the GPU
// holds at once, so each block loops over its share of the tiles.
__global__ void heatCooperative(float* now, float* next,
                                const bool* held, int n, int pitch,
                                float r, int steps) {
    int firstCol = blockIdx.x * blockDim.x + threadIdx.x;
    int firstRow = blockIdx.y * blockDim.y + threadIdx.y;
    int cols = gridDim.x * blockDim.x;
    int rows = gridDim.y * blockDim.y;

    for (int step = 0; step < steps; ++step) {
        for (int row = firstRow; row < n - 1; row += rows) {
            for (int col = firstCol; col < n - 1; col += cols) {
                if (row == 0 || col == 0) continue;  // a wall
                int i = row * pitch + col;
                float centre = now[i];
                float across = now[i - 1] + now[i + 1];
                float along = now[i - pitch] + now[i + pitch];
                float kept = (1 - 4 * r) * centre;
                float warmed = fmaf(r, across + along, kept);
                next[i] = held[i] ? centre : warmed;
            }
        }
        cooperative_groups::this_grid().sync();
        float* old = now;
        now = next;
        next = old;
    }
}
