// Draws a Julia set with a complex-number class, one block for each pixel.
#include <stdio.h>

#define DIM 32

struct Complex {
    float r, i;
    __device__ Complex(float a, float b) : r(a), i(b) {}
    __device__ float norm() const { return r * r + i * i; }
    __device__ Complex operator*(const Complex &o) const { return Complex(r * o.r - i * o.i, i * o.r + r * o.i); }
    __device__ Complex operator+(const Complex &o) const { return Complex(r + o.r, i + o.i); }
};

__device__ bool inside(int x, int y)
{
    Complex c(-0.75f, 0.125f), z(3.0f * x / DIM - 1.5f, 3.0f * y / DIM - 1.5f);
    for (int k = 0; k < 12; k++) {
        z = z * z + c;
        if (z.norm() > 100) return false;
    }
    return true;
}

__global__ void draw(uchar4 *pixels)
{
    uchar4 pixel;
    pixel.x = inside(blockIdx.x, blockIdx.y) ? '#' : '.';
    pixel.y = pixel.z = 0;
    pixels[blockIdx.x + blockIdx.y * gridDim.x] = pixel;
}

int main(void)
{
    uchar4 picture[DIM * DIM], *dev_picture;
    cudaMalloc((void **)&dev_picture, sizeof(picture));
    draw<<<dim3(DIM, DIM), 1>>>(dev_picture);
    cudaMemcpy(picture, dev_picture, sizeof(picture), cudaMemcpyDeviceToHost);
    for (int y = 6; y < DIM - 6; y++, putchar('\n'))
        for (int x = 0; x < DIM; x++) putchar(picture[y * DIM + x].x);
    cudaFree(dev_picture);
}
