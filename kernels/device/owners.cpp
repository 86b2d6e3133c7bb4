#include "kernels/device/owners.hpp"

#include "core/base/say.hpp"

namespace warpglass::gpu {
namespace {

double gibibytes(std::size_t count, std::size_t elementBytes = 1) {
    return static_cast<double>(count) * static_cast<double>(elementBytes) / (1 << 30);
}

}  // namespace

Result<void*> allocateDeviceBytes(std::size_t count, std::size_t elementBytes) {
    void* memory = nullptr;
    std::size_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(count, elementBytes, &bytes);
    const cudaError_t status = overflows ? cudaErrorMemoryAllocation : cudaMalloc(&memory, bytes);
    if (status != cudaErrorMemoryAllocation)
        return check(status, say("allocating memory")).map([&] { return memory; });

    cudaGetLastError();
    std::size_t freeBytes = 0, totalBytes = 0;
    cudaMemGetInfo(&freeBytes, &totalBytes);
    return fail(say("This needs another {:.2f} GiB of GPU memory, and {:.2f} GiB is free.",
                    gibibytes(count, elementBytes), gibibytes(freeBytes)));
}

Result<void*> allocatePinnedBytes(std::size_t count, std::size_t elementBytes) {
    void* memory = nullptr;
    std::size_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(count, elementBytes, &bytes);
    return check(overflows ? cudaErrorMemoryAllocation : cudaMallocHost(&memory, bytes),
                 say("allocating page-locked memory"))
        .map([&] { return memory; });
}

Result<void> copyAndWait(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
    return check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copying").and_then([&] {
        return check(cudaStreamSynchronize(stream), say("running queued work"));
    });
}

Result<Stream> makeStream(StreamPriority priority) {
    int least = 0, greatest = 0;
    if (priority == StreamPriority::Urgent) cudaDeviceGetStreamPriorityRange(&least, &greatest);
    cudaStream_t stream = nullptr;
    return check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, greatest),
                 say("creating a stream"))
        .map([&] { return Stream(stream); });
}

Result<Event> makeEvent(unsigned flags) {
    cudaEvent_t event = nullptr;
    return check(cudaEventCreateWithFlags(&event, flags), say("creating an event")).map([&] {
        return Event(event);
    });
}

Result<double> secondsBetween(const Event& start, const Event& stop) {
    float milliseconds = 0;
    return check(cudaEventSynchronize(stop.get()), say("running queued work"))
        .and_then([&] {
            return check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()),
                         say("reading its clock"));
        })
        .map([&] { return milliseconds / 1000.0; });
}

}  // namespace warpglass::gpu
