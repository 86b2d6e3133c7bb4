// Move-only owners of CUDA's handles.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include <cuda_runtime_api.h>

#include "core/base/result.hpp"
#include "kernels/device/cuda_check.hpp"

namespace warpglass::gpu {

/// A deleter that calls one of CUDA's release functions.
template <auto release>
struct Release {
    template <class Handle>
    void operator()(Handle handle) const noexcept {
        release(handle);
    }
};

/// Owns a handle of a pointer type, such as cudaStream_t.
template <class Handle, auto release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Release<release>>;

template <class T>
using DeviceArray = std::unique_ptr<T[], Release<cudaFree>>;
/// Page-locked host memory, which asynchronous copies need.
template <class T>
using PinnedArray = std::unique_ptr<T[], Release<cudaFreeHost>>;
using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;

Result<void*> allocateDeviceBytes(std::size_t count, std::size_t elementBytes);
Result<void*> allocatePinnedBytes(std::size_t count, std::size_t elementBytes);

/// The elements are not initialised.
template <class T>
Result<DeviceArray<T>> allocateOnDevice(std::size_t count) {
    return allocateDeviceBytes(count, sizeof(T)).map([](void* memory) {
        return DeviceArray<T>(static_cast<T*>(memory));
    });
}

template <class T>
Result<PinnedArray<T>> allocatePinned(std::size_t count) {
    return allocatePinnedBytes(count, sizeof(T)).map([](void* memory) {
        return PinnedArray<T>(static_cast<T*>(memory));
    });
}

/// Copies in the order of `stream`, and waits until the copy is done.
Result<void> copyAndWait(void* to, const void* from, std::size_t bytes, cudaStream_t stream = nullptr);

template <class T>
Result<void> upload(T* device, std::span<const T> host, cudaStream_t stream = nullptr) {
    return copyAndWait(device, host.data(), host.size_bytes(), stream);
}

template <class T>
Result<void> download(std::span<T> host, const T* device, cudaStream_t stream = nullptr) {
    return copyAndWait(host.data(), device, host.size_bytes(), stream);
}

enum class StreamPriority { Normal, Urgent };

/// A stream that does not wait for the default stream.
Result<Stream> makeStream(StreamPriority priority = StreamPriority::Normal);

Result<Event> makeEvent(unsigned flags = cudaEventDefault);

/// Waits for `stop`, and gives the time on the GPU between the two recorded events.
Result<double> secondsBetween(const Event& start, const Event& stop);

}  // namespace warpglass::gpu
