// Thrust's transform, reduce, scan and sort.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <cstdio>

struct Scramble {
    __host__ __device__ int operator()(int x) const { return x * 7919 % 10007; }
};

int main()
{
    thrust::device_vector<int> v(20000), sums(20000);
    thrust::sequence(v.begin(), v.end());
    thrust::transform(v.begin(), v.end(), v.begin(), Scramble());
    printf("sum %d\n", thrust::reduce(v.begin(), v.end()));
    thrust::inclusive_scan(v.begin(), v.end(), sums.begin());
    printf("scan %d %d\n", (int)sums[100], (int)sums.back());
    thrust::sort(v.begin(), v.end());
    thrust::host_vector<int> h = v;
    printf("sorted %d %d %d\n", h[0], h[12345], h[19999]);
}
