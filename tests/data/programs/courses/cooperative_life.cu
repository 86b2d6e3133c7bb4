// Eight generations of the game of life in one cooperative launch, counted with tiles.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int N = 32;

__global__ void life(char *now, char *next, int generations, int *alive)
{
    cg::grid_group grid = cg::this_grid();
    int i = grid.thread_rank(), x = i % N, y = i / N;
    for (int g = 0; g < generations; g++) {
        int around = -now[i];
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) around += now[(y + dy + N) % N * N + (x + dx + N) % N];
        next[i] = around == 3 || (around == 2 && now[i]);
        char *old = now;
        now = next;
        next = old;
        grid.sync();
    }
    auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    int count = now[i];
    for (int d = tile.size() / 2; d > 0; d /= 2) count += tile.shfl_down(count, d);
    if (tile.thread_rank() == 0) atomicAdd(alive, count);
}

int main()
{
    char board[N * N], *now, *next;
    for (int i = 0; i < N * N; i++) board[i] = i * i % 11 < 4;
    int generations = 8, alive, *d_alive, supported;
    cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0);
    cudaMalloc(&now, N * N);
    cudaMalloc(&next, N * N);
    cudaMalloc(&d_alive, sizeof(int));
    cudaMemset(d_alive, 0, sizeof(int));
    cudaMemcpy(now, board, N * N, cudaMemcpyHostToDevice);
    void *arguments[] = {&now, &next, &generations, &d_alive};
    cudaError_t status = cudaLaunchCooperativeKernel((void *)life, N * N / 128, 128, arguments);
    cudaMemcpy(&alive, d_alive, sizeof(int), cudaMemcpyDeviceToHost);
    printf("supported %d, %s, %d alive\n", supported, cudaGetErrorString(status), alive);
    cudaFree(now);
    cudaFree(next);
    cudaFree(d_alive);
}
