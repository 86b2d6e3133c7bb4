// Pipelines chunks over four streams, and joins them with events and a callback.
#include <cstdio>

__global__ void square(int *a, int offset, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[offset + i] *= a[offset + i];
}

__global__ void total(const int *a, int n, unsigned long long *sum)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(sum, (unsigned long long)a[i]);
}

static void CUDART_CB report(void *sum) { printf("callback sees %llu\n", *(unsigned long long *)sum); }

int main()
{
    const int streams = 4, chunk = 1000, n = streams * chunk;
    int *a, *d_a;
    unsigned long long *sum, *d_sum;
    cudaMallocHost(&a, n * sizeof(int));
    cudaHostAlloc((void **)&sum, sizeof *sum, cudaHostAllocDefault);
    cudaMalloc(&d_a, n * sizeof(int));
    cudaStream_t stream[streams], last;
    cudaEvent_t done[streams];
    cudaStreamCreateWithFlags(&last, cudaStreamNonBlocking);
    cudaMallocAsync(&d_sum, sizeof *d_sum, last);
    cudaMemsetAsync(d_sum, 0, sizeof *d_sum, last);
    for (int s = 0; s < streams; s++) {
        int offset = s * chunk;
        for (int i = 0; i < chunk; i++) a[offset + i] = offset + i;
        cudaStreamCreate(&stream[s]);
        cudaEventCreateWithFlags(&done[s], cudaEventDisableTiming);
        cudaMemcpyAsync(&d_a[offset], &a[offset], chunk * sizeof(int), cudaMemcpyHostToDevice, stream[s]);
        square<<<(chunk + 255) / 256, 256, 0, stream[s]>>>(d_a, offset, chunk);
        cudaEventRecord(done[s], stream[s]);
        cudaMemcpyAsync(a + offset, d_a + offset, chunk * sizeof(int), cudaMemcpyDeviceToHost, stream[s]);
        cudaStreamWaitEvent(last, done[s]);
    }
    total<<<1, 128, 0, last>>>(d_a, n, d_sum);
    cudaMemcpyAsync(sum, d_sum, sizeof *sum, cudaMemcpyDeviceToHost, last);
    cudaLaunchHostFunc(last, report, sum);
    cudaFreeAsync(d_sum, last);
    cudaStreamSynchronize(last);
    for (int s = 0; s < streams; s++) {
        cudaStreamSynchronize(stream[s]);
        printf("chunk %d ends with %d\n", s, a[(s + 1) * chunk - 1]);
        cudaStreamDestroy(stream[s]);
        cudaEventDestroy(done[s]);
    }
    cudaStreamDestroy(last);
    cudaFree(d_a);
    cudaFreeHost(a);
    cudaFreeHost(sum);
}
