// Steps 200 bodies under gravity, staging positions in dynamic shared memory.
#include <cmath>
#include <cstdio>
#include <vector>

__global__ void accelerate(const float4 *pos, float3 *vel, float dt, int n)
{
    extern __shared__ float4 staged[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 me = i < n ? pos[i] : make_float4(0, 0, 0, 0);
    float3 a = {0, 0, 0};
    for (int base = 0; base < n; base += blockDim.x) {
        if (base + threadIdx.x < n) staged[threadIdx.x] = pos[base + threadIdx.x];
        __syncthreads();
#pragma unroll 4
        for (int j = 0; j < min((int)blockDim.x, n - base); j++) {
            float dx = staged[j].x - me.x, dy = staged[j].y - me.y, dz = staged[j].z - me.z;
            float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.1f);
            float pull = staged[j].w * inverse * inverse * inverse;
            a.x += dx * pull, a.y += dy * pull, a.z += dz * pull;
        }
        __syncthreads();
    }
    if (i < n) vel[i].x += dt * a.x, vel[i].y += dt * a.y, vel[i].z += dt * a.z;
}

__global__ void move(float4 *pos, const float3 *vel, float dt, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    pos[i].x += dt * vel[i].x, pos[i].y += dt * vel[i].y, pos[i].z += dt * vel[i].z;
}

int main()
{
    const int n = 200, block = 64, grid = (n + block - 1) / block;
    std::vector<float4> pos(n);
    for (int i = 0; i < n; i++) pos[i] = make_float4(4 * std::sin(i), 4 * std::cos(2.0 * i), i % 7, 1);
    float4 *d_pos;
    float3 *d_vel;
    cudaMalloc(&d_pos, n * sizeof(float4));
    cudaMalloc(&d_vel, n * sizeof(float3));
    cudaMemcpy(d_pos, &pos[0], n * sizeof(float4), cudaMemcpyHostToDevice);
    cudaMemset(d_vel, 0, n * sizeof(float3));
    for (int step = 0; step < 4; step++) {
        accelerate<<<grid, block, block * sizeof(float4)>>>(d_pos, d_vel, 0.05f, n);
        move<<<grid, block>>>(d_pos, d_vel, 0.05f, n);
    }
    cudaMemcpy(&pos[0], d_pos, n * sizeof(float4), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i += 66) printf("body %d: %.2f %.2f %.2f\n", i, pos[i].x, pos[i].y, pos[i].z);
    cudaFree(d_pos);
    cudaFree(d_vel);
}
