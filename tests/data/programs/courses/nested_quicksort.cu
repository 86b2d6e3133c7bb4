// Quicksort in which each kernel launches two more.
#include <cstdio>

__global__ void quicksort(int *data, int left, int right)
{
    int pivot = data[(left + right) / 2], i = left, j = right;
    while (i <= j) {
        while (data[i] < pivot) i++;
        while (data[j] > pivot) j--;
        if (i <= j) {
            int t = data[i];
            data[i++] = data[j];
            data[j--] = t;
        }
    }
    if (left < j) {
        cudaStream_t stream;
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        quicksort<<<1, 1, 0, stream>>>(data, left, j);
        cudaStreamDestroy(stream);
    }
    if (i < right) quicksort<<<1, 1>>>(data, i, right);
}

__global__ void show(const int *data, int n) { printf("smallest %d, largest %d\n", data[0], data[n - 1]); }

__global__ void sortAndShow(int *data, int n)
{
    show<<<1, 1, 0, cudaStreamTailLaunch>>>(data, n);
    quicksort<<<1, 1>>>(data, 0, n - 1);
}

int main()
{
    const int n = 24;
    int data[n], *d_data;
    for (int i = 0; i < n; i++) data[i] = (i * 37 + 11) % 101;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
    sortAndShow<<<1, 1>>>(d_data, n);
    cudaDeviceSynchronize();
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    for (int value : data) printf("%d ", value);
    printf("\n");
    cudaFree(d_data);
}
