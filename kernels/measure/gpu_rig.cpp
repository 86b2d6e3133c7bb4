#include "kernels/measure/gpu_rig.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "core/base/say.hpp"
#include "kernels/measure/kernel_table.hpp"

namespace warpglass::gpu {
namespace {

using namespace measure;

constexpr double warmUpSeconds = 0.005;
constexpr std::size_t fewestRepeats = 5, mostRepeats = 21;
/// A slow case stops repeating after this long, once it has the fewest repeats.
constexpr double patienceSeconds = 0.1;

void* pointerTo(Buffer buffer) {
    return reinterpret_cast<void*>(buffer.address);
}

template <class T>
T argumentOf(const KernelCall& call, std::size_t index) {
    T value;
    std::memcpy(&value, call.arguments[index].data(), sizeof value);
    return value;
}

}  // namespace

GpuRig::GpuRig() {
    for (Event* event : {&start_, &stop_})
        note(makeEvent().map([event](Event made) { *event = std::move(made); }));
}

bool GpuRig::offers(std::string_view kernel) {
    if (kernel != cublasKernel) return findExperimentKernel(kernel) != nullptr;
    if (!cublas_) cublas_ = Cublas::open();
    return cublas_ != nullptr;
}

std::uint64_t GpuRig::allocateBytes(std::size_t bytes) {
    if (failed()) return 0;
    note(allocateOnDevice<std::byte>(bytes).map(
        [this](auto memory) { buffers_.push_back(std::move(memory)); }));
    return failed() ? 0 : reinterpret_cast<std::uint64_t>(buffers_.back().get());
}

void GpuRig::clear(Buffer buffer) {
    if (!failed()) note(check(cudaMemsetAsync(pointerTo(buffer), 0, buffer.bytes), say("clearing memory")));
}

void GpuRig::writeBytes(Buffer to, const void* from) {
    if (!failed())
        note(check(cudaMemcpy(pointerTo(to), from, to.bytes, cudaMemcpyHostToDevice), "uploading"));
}

void GpuRig::fetchBytes(void* to, Buffer from) {
    if (!failed())
        note(check(cudaMemcpy(to, pointerTo(from), from.bytes, cudaMemcpyDeviceToHost), "downloading"));
}

void GpuRig::launch(const KernelCall& call) {
    if (failed()) return;
    if (call.kernel == cublasKernel)
        return note(cublas_->multiply(argumentOf<int>(call, 0), argumentOf<float*>(call, 1),
                                      argumentOf<float*>(call, 2), argumentOf<float*>(call, 3)));
    std::vector<void*> arguments;
    for (const auto& bytes : call.arguments) arguments.push_back(const_cast<std::uint8_t*>(bytes.data()));
    note(check(cudaLaunchKernel(findExperimentKernel(call.kernel), {call.grid.x, call.grid.y, call.grid.z},
                                {call.block.x, call.block.y, call.block.z}, arguments.data(), 0, nullptr),
               say("launching an experiment")));
}

void GpuRig::wait() {
    if (!failed()) note(check(cudaDeviceSynchronize(), say("running an experiment")));
}

void GpuRig::measure(const Case& what, const std::vector<KernelCall>& calls) {
    repeat(what, [&] {
        cudaEventRecord(start_.get());
        for (const KernelCall& call : calls) launch(call);
        cudaEventRecord(stop_.get());
        double seconds = 0;
        note(secondsBetween(start_, stop_).map([&seconds](double between) { seconds = between; }));
        return seconds;
    });
}

void GpuRig::measureOnHost(const Case& what, const std::function<void()>& work) {
    wait();
    repeat(what, [&] { return secondsOf(work); });
}

void GpuRig::repeat(const Case& what, const std::function<double()>& once) {
    for (double spent = 0; spent < warmUpSeconds && !failed();) spent += secondsOf(once);
    std::vector<double> seconds;
    for (double spent = 0;
         !failed() && seconds.size() < (spent < patienceSeconds ? mostRepeats : fewestRepeats);)
        spent += secondsOf([&] { seconds.push_back(once()); });
    keep(what, std::move(seconds));
}

void GpuRig::keep(const Case& what, std::vector<double> seconds) {
    if (failed()) return;
    std::ranges::sort(seconds);
    timings_.push_back({what, seconds[seconds.size() / 2], seconds.front(), seconds.back(),
                        static_cast<int>(seconds.size())});
}

double GpuRig::secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace warpglass::gpu
