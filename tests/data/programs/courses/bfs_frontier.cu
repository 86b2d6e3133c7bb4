// Breadth-first search over a graph in CSR form, with a frontier queue and a __device__ counter.
#include <iostream>
#include <utility>
#include <vector>

struct Graph {
    int *start, *edge;
};

__device__ int nextCount;

__global__ void expand(Graph g, int *level, const int *frontier, int count, int *next, int depth)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    for (int e = g.start[frontier[i]]; e < g.start[frontier[i] + 1]; e++)
        if (atomicCAS(&level[g.edge[e]], -1, depth) == -1) next[atomicAdd(&nextCount, 1)] = g.edge[e];
}

int *upload(const std::vector<int> &values)
{
    int *memory;
    cudaMalloc(&memory, values.size() * sizeof(int));
    cudaMemcpy(memory, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
    return memory;
}

int main()
{
    const int n = 700;
    std::vector<int> start{0}, edge, level(n, -1);
    for (int v = 0; v < n; v++) {
        edge.insert(edge.end(), {(v + 1) % n, v * 3 % n, (v * v + 7) % n});
        start.push_back(edge.size());
    }
    level[0] = 0;
    Graph g{upload(start), upload(edge)};
    int *d_level = upload(level), *frontier = upload(std::vector<int>(n)), *next;
    cudaMalloc(&next, n * sizeof(int));
    for (int count = 1, depth = 1; count > 0; depth++) {
        int zero = 0;
        cudaMemcpyToSymbol(nextCount, &zero, sizeof(int));
        expand<<<(count + 63) / 64, 64>>>(g, d_level, frontier, count, next, depth);
        cudaMemcpyFromSymbol(&count, nextCount, sizeof(int));
        std::swap(frontier, next);
        std::cout << "depth " << depth << ": " << count << std::endl;
    }
    for (int *memory : {g.start, g.edge, d_level, frontier, next}) cudaFree(memory);
}
