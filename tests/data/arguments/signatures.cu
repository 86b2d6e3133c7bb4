struct Matrix {
    int width, height;
    float* elements;
};

__global__ void scale(const float* __restrict__ in, /* the result, */ float4 out[], size_t n, unsigned char bias) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i].x = in[i] + bias;
}

extern "C" __global__ void sum(Matrix m, double* total, cudaTextureObject_t weights) {
    __shared__ float tile[16][17];
    tile[threadIdx.y][threadIdx.x] = m.elements[threadIdx.y * m.width + threadIdx.x];
    __syncthreads();
    atomicAdd(total, tile[threadIdx.x][threadIdx.y] * tex2D<float>(weights, threadIdx.x, threadIdx.y));
}
