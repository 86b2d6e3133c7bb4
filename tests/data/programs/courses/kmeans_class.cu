// k-means with a buffer class, a device lambda, shared atomics, and a struct of pointers on the device.
#include <cassert>
#include <cstdio>
#include <vector>

template <class T>
class DeviceBuffer {
public:
    explicit DeviceBuffer(const std::vector<T> &values) : count(values.size())
    {
        cudaMalloc(&data, count * sizeof(T));
        cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    }
    ~DeviceBuffer() { cudaFree(data); }
    std::vector<T> fetch() const
    {
        std::vector<T> values(count);
        cudaMemcpy(values.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost);
        return values;
    }
    size_t count;
    T *data;
};

constexpr int K = 3;
struct Cluster {
    char used;
    double centre;
    int sum, size;
};
struct Model {
    const int *points;
    Cluster *clusters;
};

__global__ void assign(const Model *model, int n)
{
    __shared__ int sums[K], sizes[K];
    if (threadIdx.x < K) sums[threadIdx.x] = sizes[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        auto distance = [=](int k) { return fabs(model->points[i] - model->clusters[k].centre); };
        int best = 0;
        for (int k = 1; k < K; k++) best = distance(k) < distance(best) ? k : best;
        atomicAdd(&sums[best], model->points[i]);
        atomicAdd(&sizes[best], 1);
    }
    __syncthreads();
    if (threadIdx.x < K) {
        atomicAdd(&model->clusters[threadIdx.x].sum, sums[threadIdx.x]);
        atomicAdd(&model->clusters[threadIdx.x].size, sizes[threadIdx.x]);
    }
}

__global__ void update(Cluster *clusters)
{
    Cluster c = clusters[threadIdx.x], fresh;
    assert(c.size > 0);
    fresh.used = 1, fresh.centre = (double)c.sum / c.size, fresh.sum = fresh.size = 0;
    clusters[threadIdx.x] = fresh;
}

int main()
{
    std::vector<int> values;
    for (int i = 0; i < 900; i++) values.push_back(i % 3 * 100 + i * 7 % 40);
    DeviceBuffer<int> points(values);
    DeviceBuffer<Cluster> clusters({{0, 0}, {0, 30}, {0, 150}});
    DeviceBuffer<Model> model({{points.data, clusters.data}});
    for (int round = 0; round < 5; round++) {
        assign<<<4, 64>>>(model.data, values.size());
        update<<<1, K>>>(clusters.data);
    }
    for (const Cluster &c : clusters.fetch()) printf("centre %.3f\n", c.centre);
}
