// Mistakes on the host's side, and correct idioms that look like them. The argument chooses one.
// A line marked "finds KIND" must get that finding ("elsewhere": in its kernel), and a case with no mark must get none.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <sys/uio.h>
#include <unistd.h>

static std::map<std::string, void (*)()> cases;
#define CASE(name)                                  \
    static void name();                             \
    static auto name##Known = cases[#name] = name;  \
    static void name()

const int N = 64, BYTES = N * sizeof(int);
__global__ void set(int *a, int value) { a[threadIdx.x] = value; }
__global__ void add(int *a, int value) { a[threadIdx.x] += value; }
__global__ void count(int *a) { atomicAdd(a, 1); }
__global__ void hello() { printf("from the device\n"); }
__global__ void look(cudaTextureObject_t image, float *out) { *out = tex2D<float>(image, 1, 1); }
__managed__ int answer = 41;
__device__ int onDevice[N];

template <class T = int>
T *zeroed(int n = N)
{
    T *memory;
    cudaMalloc(&memory, n * sizeof(T));
    cudaMemset(memory, 0, n * sizeof(T));
    return memory;
}

CASE(copy_too_long_for_device) {
    int host[2 * N] = {}, *d = zeroed();
    cudaMemcpy(d, host, sizeof host, cudaMemcpyHostToDevice);  // finds out-of-bounds
    cudaFree(d);
}
CASE(copy_too_long_for_heap) {
    int *host = (int *)malloc(N), *d = zeroed();
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds out-of-bounds
    cudaFree(d);
}
CASE(copy_too_long_for_stack) {
    int host[N / 2], *d = zeroed();
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds out-of-bounds
    cudaFree(d);
}
CASE(copy_in_wrong_direction) {
    int host[N] = {}, *d = zeroed();
    cudaMemcpy(host, d, BYTES, cudaMemcpyHostToDevice);  // finds invalid-pointer
    cudaFree(d);
}
CASE(copy_to_address_of_pointer) {
    int host[N] = {}, *d = zeroed();
    cudaMemcpy(&d, host, BYTES, cudaMemcpyHostToDevice);  // finds invalid-pointer
    cudaFree(d);
}
CASE(copy_after_free) {
    int host[N], *d = zeroed();
    cudaFree(d);
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds use-after-free
}
CASE(copy_to_freed_host_memory) {
    int *host = new int[N], *d = zeroed();
    delete[] host;
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds use-after-free
    cudaFree(d);
}
CASE(copy_to_nowhere) {
    int *host = (int *)0x7000, *d = zeroed();
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds invalid-pointer
    cudaFree(d);
}
CASE(double_free_on_host) {
    void *host = malloc(BYTES);
    free(host);
    free(host);  // finds use-after-free
}
CASE(copy_back_half_written) {
    int host[N], *d;
    cudaMalloc(&d, BYTES);
    set<<<1, N / 2>>>(d, 1);
    cudaMemcpy(host, d, BYTES, cudaMemcpyDeviceToHost);  // finds uninitialized
    cudaFree(d);
}
CASE(double_free) {
    int *d = zeroed();
    cudaFree(d);
    cudaFree(d);  // finds use-after-free
}
CASE(free_of_device_memory) {
    int *d = zeroed();
    free(d);  // finds invalid-pointer
}
CASE(cuda_free_of_host_memory) {
    int *host = new int[N];
    cudaFree(host);  // finds invalid-pointer
}
CASE(kernel_after_free) {
    int *d = zeroed();
    cudaFree(d);
    count<<<1, 1>>>(d);  // finds use-after-free elsewhere
}
CASE(managed_after_free) {
    int *m;
    cudaMallocManaged(&m, BYTES);
    cudaFree(m);
    printf("%d\n", m[0]);  // finds use-after-free
}
CASE(device_variable_as_argument) {
    set<<<1, N>>>(onDevice, 1);  // finds invalid-pointer elsewhere
}
CASE(pinned_leak) {
    int *pinned;
    cudaMallocHost(&pinned, BYTES);  // finds leak
}
CASE(managed_read_too_early) {
    int *m;
    cudaMallocManaged(&m, BYTES);
    set<<<1, N>>>(m, 1);
    printf("%d\n", m[3]);  // finds race
    cudaFree(m);
}
CASE(managed_variable_read_too_early) {
    add<<<1, 1>>>(&answer, 1);
    printf("%d\n", answer);  // finds race
}
CASE(managed_never_set) {
    int *m;
    cudaMallocManaged(&m, BYTES);
    add<<<1, N>>>(m, 1);  // finds uninitialized elsewhere
    cudaFree(m);
}
CASE(managed_overrun_on_host) {
    int *m;
    cudaMallocManaged(&m, 2000);
    for (int i = 0; i < 2000; i++) m[i] = i;  // finds out-of-bounds
    cudaFree(m);
}
CASE(pinned_overrun_by_one) {
    int *pinned;
    cudaMallocHost(&pinned, BYTES);  // finds out-of-bounds
    for (int i = 0; i <= N; i++) pinned[i] = i;
    cudaFreeHost(pinned);
}
CASE(pinned_read_too_early) {
    int *pinned, *d = zeroed();
    cudaMallocHost(&pinned, BYTES);
    cudaMemcpyAsync(pinned, d, BYTES, cudaMemcpyDeviceToHost);
    printf("%d\n", pinned[1]);  // finds race
    cudaFreeHost(pinned);
    cudaFree(d);
}
CASE(pinned_reused_too_early) {
    int *pinned, *d = zeroed();
    cudaMallocHost(&pinned, BYTES);
    memset(pinned, 0, BYTES);
    cudaMemcpyAsync(d, pinned, BYTES, cudaMemcpyHostToDevice);
    pinned[5] = 1;  // finds race
    cudaFreeHost(pinned);
    cudaFree(d);
}
CASE(streams_race) {
    int *d = zeroed();
    cudaStream_t one, two;
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    set<<<1, N, 0, one>>>(d, 1);
    add<<<1, N, 0, two>>>(d, 1);  // finds race
    cudaFree(d);
}
CASE(unchecked_launch) {
    int *d = zeroed();
    set<<<1, dim3(33, 32)>>>(d, 1);  // finds invalid-launch
    cudaFree(d);
}

CASE(streams_apart) {
    int *d = zeroed();
    cudaStream_t one, two;
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    add<<<1, 16, 0, one>>>(d + 16, 1);
    add<<<1, 16, 0, two>>>(d + 32, 1);
    count<<<1, N, 0, one>>>(d);
    count<<<1, N, 0, two>>>(d);
    add<<<1, N>>>(d, 1);
    cudaFree(d);
}
CASE(managed_beside_the_kernel) {
    int *m;
    cudaMallocManaged(&m, 2 * BYTES);
    set<<<1, N>>>(m, 1);
    for (int i = N; i < 2 * N; i++) m[i] = 2;
    cudaDeviceSynchronize();
    assert(m[N - 1] == 1 && m[N] == 2);
    cudaFree(m);
}
CASE(managed_with_string_functions) {
    char *text, copy[100];
    cudaMallocManaged(&text, 6);
    strcpy(text, "hello");
    assert(strlen(text) == 5 && strcmp(text, "hello") == 0 && strchr(text, 'x') == nullptr);
    memcpy(copy, text, 6);
    printf("%s\n", text);
    cudaFree(text);
}
CASE(managed_variable) {
    add<<<1, 1>>>(&answer, 1);
    cudaDeviceSynchronize();
    assert(answer == 42);
}
CASE(managed_from_a_file) {
    int *m;
    cudaMallocManaged(&m, 1 << 20);
    FILE *zeros = fopen("/dev/zero", "rb");
    assert(fread(m, 1, 1 << 20, zeros) == 1 << 20);
    add<<<1, N>>>(m + 100000, 3);
    cudaDeviceSynchronize();
    assert(m[100000] == 3);
    const int file = fileno(tmpfile());
    add<<<1, N>>>(m + 100000, 4);
    cudaDeviceSynchronize();
    assert(pwrite(file, m, 1 << 20, 0) == 1 << 20);
    add<<<1, N>>>(m + 100000, 1);
    cudaDeviceSynchronize();
    assert(pread64(file, m, 1 << 20, 0) == 1 << 20 && m[100000] == 7);
    add<<<1, N>>>(m + 100000, 1);
    cudaDeviceSynchronize();
    const iovec all{m, 1 << 20};
    assert(readv(file, &all, 1) == 1 << 20 && m[100000] == 7);
    cudaFree(m);
}
CASE(pageable_async_copy_waits) {
    std::vector<int> host(N, 7);
    int *d = zeroed();
    cudaMemcpyAsync(host.data(), d, BYTES, cudaMemcpyDeviceToHost);
    assert(host[9] == 0);
    cudaFree(d);
}
CASE(polling_an_event) {
    int *pinned, *d = zeroed();
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaMallocHost(&pinned, BYTES);
    cudaMemcpyAsync(pinned, d, BYTES, cudaMemcpyDeviceToHost);
    cudaEventRecord(done);
    while (cudaEventQuery(done) == cudaErrorNotReady) {}
    assert(pinned[0] == 0);
    cudaFreeHost(pinned);
    cudaFree(d);
}
CASE(host_threads) {
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; t++)
        threads.emplace_back([t] {
            int result, *d = zeroed();
            add<<<1, N>>>(d, t);
            cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost);
            assert(result == t);
            cudaFree(d);
        });
    for (std::thread &thread : threads) thread.join();
}
CASE(freed_by_a_static_destructor) {
    static struct Owner {
        int *memory = zeroed();
        ~Owner() { cudaFree(memory); }
    } owner;
}

// These are run by tests of their own.
static void special(const std::string &name, char **arguments)
{
    if (name == "echo") {
        for (; *arguments; arguments++) printf("[%s]", *arguments);
        for (int letter; (letter = getchar()) != EOF;) putchar(letter);
    }
    if (name == "print_order") {
        hello<<<1, 1>>>();
        printf("from the host\n");
        cudaDeviceSynchronize();
    }
    if (name == "textures") {
        cudaResourceDesc resource = {cudaResourceTypePitch2D};
        resource.res.pitch2D = {zeroed<float>(256), cudaCreateChannelDesc<float>(), 4, 2, 512};
        for (cudaTextureFilterMode filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
            cudaTextureDesc sampling = {{}, filter};
            cudaTextureObject_t image;
            cudaCreateTextureObject(&image, &resource, &sampling, nullptr);
            look<<<1, 1>>>(image, zeroed<float>());
        }
    }
    if (name == "unsupported") cudaIpcCloseMemHandle(nullptr);  // unsupported
    if (name == "crash") *(volatile int *)arguments[0] = 1;     // crash
    if (name == "flood") for (;;) puts("and on");
    if (name == "status") exit(7);
}

int main(int, char **argv)
{
    if (cases.count(argv[1])) cases[argv[1]]();
    else special(argv[1], argv + 2);
}
