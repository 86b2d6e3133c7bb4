// Objects with virtual functions, made with new in one kernel and deleted in another, and a function pointer.
#include <cstdio>

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual float area() const = 0;
};
struct Square : Shape {
    float side;
    __device__ Square(float s) : side(s) {}
    __device__ float area() const override { return side * side; }
};
struct Circle : Shape {
    float radius;
    __device__ Circle(float r) : radius(r) {}
    __device__ float area() const override { return 3.14159f * radius * radius; }
};

typedef float (*Scale)(float);
__device__ float twice(float x) { return 2 * x; }
__device__ Scale chosen = twice;
__host__ __device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

__global__ void create(Shape **shapes)
{
    int i = threadIdx.x;
    if (i % 2) shapes[i] = new Circle(i);
    else shapes[i] = new Square(factorial(i));
}

__global__ void measure(Shape **shapes, Scale scale, float *areas)
{
    areas[threadIdx.x] = scale(shapes[threadIdx.x]->area());
    delete shapes[threadIdx.x];
}

int main()
{
    Shape **shapes;
    float areas[6], *d_areas;
    Scale scale;
    cudaMalloc(&shapes, 6 * sizeof(Shape *));
    cudaMalloc(&d_areas, sizeof areas);
    cudaMemcpyFromSymbol(&scale, chosen, sizeof scale);
    create<<<1, 6>>>(shapes);
    measure<<<1, 6>>>(shapes, scale, d_areas);
    cudaMemcpy(areas, d_areas, sizeof areas, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 6; i++) printf("%d! = %d, area %.2f\n", i, factorial(i), areas[i]);
    cudaFree(shapes);
    cudaFree(d_areas);
}
