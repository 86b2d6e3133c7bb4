// Misuses the runtime in many ways, and prints what each call returns.
#include <cstdio>
#include <cstdlib>

#define SHOW(call) (printf("%s: %s", #call, cudaGetErrorName(call)), printf(", then %s\n", cudaGetErrorName(cudaGetLastError())))
#define LAUNCH(...) (__VA_ARGS__, printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError())))

__device__ int table[4];
__global__ void store(int *p) { *p = 1; }
__global__ void __launch_bounds__(64) bounded() {}

int main()
{
    int host[64] = {}, other[64], *d, *e, *pinned, *gone, value;
    float ms;
    void *p;
    cudaMalloc(&d, 256);
    cudaMalloc(&e, 256);
    cudaMemset(d, 0, 256);
    cudaMallocHost(&pinned, 256);
    SHOW(cudaMalloc(&p, 1ull << 45));
    SHOW(cudaMalloc(&p, 0));
    SHOW(cudaMalloc((void **)0, 4));
    SHOW(cudaFree(0));
    SHOW(cudaFree(host));
    SHOW(cudaFree(d + 1));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(host));
    SHOW(cudaFreeHost(d));
    SHOW(cudaMemcpy(d, host, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(0, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, 0, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d + 32, host, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, d, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, host, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(other, host, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(other, host, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(d, host, 256, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(e, d, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(e, d, 256, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, d, 256, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(pinned, d, 256, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, host, 256, (cudaMemcpyKind)9));
    SHOW(cudaMemcpy2D(d, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(host, 0, 4));
    SHOW(cudaMemset(d, 0, 260));
    SHOW(cudaMemcpyToSymbol(table, host, 20));
    SHOW(cudaMemcpyToSymbol(host, host, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaHostGetDevicePointer(&p, host, 0));
    SHOW(cudaHostUnregister(host));
    SHOW(cudaSetDevice(9));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 9));
    SHOW(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)9999, 0));
    SHOW(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    cudaMalloc(&gone, 256);
    cudaFree(gone);
    SHOW(cudaFree(gone));
    SHOW(cudaMemcpy(host, gone, 4, cudaMemcpyDeviceToHost));
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    SHOW(cudaEventQuery(start));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    LAUNCH(store<<<1, 1025>>>(d));
    LAUNCH(store<<<0, 1>>>(d));
    LAUNCH(store<<<1, 1, 50000>>>(d));
    LAUNCH(bounded<<<1, 65>>>());
    void *arguments[] = {&d};
    SHOW(cudaLaunchCooperativeKernel((void *)store, 100000, 256, arguments));

    store<<<1, 1>>>(0);
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaMalloc(&p, 4));
    SHOW(cudaMemcpy(host, d, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaGetDeviceCount(&value));
    SHOW(cudaFree(d));
    SHOW(cudaDeviceReset());
    for (int code : {0, 1, 2, 3, 4, 9, 12, 13, 17, 21, 35, 46, 98, 100, 101, 209, 400, 600, 700, 701, 702, 710, 712, 713, 716, 719, 720, 801, 999, 12345})
        printf("%d %s: %s\n", code, cudaGetErrorName((cudaError_t)code), cudaGetErrorString((cudaError_t)code));
}
