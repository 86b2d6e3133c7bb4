// Samples an array through a filtering texture object, and a plain buffer through tex1Dfetch.
#include <cstdio>
#include <cstring>

__global__ void sample(cudaTextureObject_t image, cudaTextureObject_t table, float *out, int width)
{
    int x = threadIdx.x, y = threadIdx.y;
    out[y * width + x] = tex2D<float>(image, x + 1.0f, y + 0.75f) + tex1Dfetch<int>(table, x);
}

int main()
{
    const int W = 8, H = 4;
    float image[H * W], out[H * W], *d_out;
    int table[W], *d_table;
    for (int i = 0; i < H * W; i++) image[i] = i * i % 17;
    for (int i = 0; i < W; i++) table[i] = 100 * i;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, W, H);
    cudaMemcpy2DToArray(array, 0, 0, image, W * sizeof(float), W * sizeof(float), H, cudaMemcpyHostToDevice);
    cudaMalloc(&d_table, sizeof table);
    cudaMemcpy(d_table, table, sizeof table, cudaMemcpyHostToDevice);
    cudaMalloc(&d_out, sizeof out);

    cudaResourceDesc resource;
    cudaTextureDesc sampling;
    memset(&resource, 0, sizeof resource);
    memset(&sampling, 0, sizeof sampling);
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = d_table;
    resource.res.linear.desc = cudaCreateChannelDesc<int>();
    resource.res.linear.sizeInBytes = sizeof table;
    cudaTextureObject_t imageTexture, tableTexture;
    cudaCreateTextureObject(&tableTexture, &resource, &sampling, NULL);
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    sampling.addressMode[0] = cudaAddressModeClamp;
    sampling.addressMode[1] = cudaAddressModeBorder;
    sampling.filterMode = cudaFilterModeLinear;
    cudaCreateTextureObject(&imageTexture, &resource, &sampling, NULL);

    sample<<<1, dim3(W, H)>>>(imageTexture, tableTexture, d_out, W);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < H * W; i++) printf("%8.3f%s", out[i], i % W == W - 1 ? "\n" : "");
    cudaDestroyTextureObject(imageTexture);
    cudaDestroyTextureObject(tableTexture);
    cudaFreeArray(array);
    cudaFree(d_table);
    cudaFree(d_out);
}
