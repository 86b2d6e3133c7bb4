#include "kernels/device/detection.hpp"

#include <cuda_runtime_api.h>

#include "core/base/say.hpp"
#include "core/platform/machine.hpp"
#include "kernels/device/cuda_check.hpp"
#include "kernels/device/trial_kernel.hpp"

namespace warpglass::gpu {
namespace {

constexpr int oldestCapability = 75;

GpuEvidence gatherEvidence() {
    GpuEvidence evidence;
    cudaDriverGetVersion(&evidence.driverVersion);
    evidence.runtimeVersion = CUDART_VERSION;
    int count = 0;
    evidence.error = cudaGetDeviceCount(&count);
    if (evidence.error == cudaSuccess && count == 0) evidence.error = cudaErrorNoDevice;
    if (evidence.error == cudaSuccess) {
        if (auto profile = readProfile(0)) evidence.profile = std::move(*profile);
        evidence.error = cudaSetDevice(0);  // Creates the context, which a busy or full GPU refuses.
        if (evidence.error == cudaSuccess) evidence.error = loadTrialKernel();
    }
    cudaGetLastError();
    evidence.cardOnBus = evidence.profile || platform::hasNvidiaCard();
    return evidence;
}

std::pair<GpuStatus, Error> diagnose(const GpuEvidence& evidence) {
    const auto error = static_cast<cudaError_t>(evidence.error);
    const std::string needed = cudaVersionText(evidence.runtimeVersion);
    // Without any driver CUDA also answers "insufficient driver", so the version is what tells them apart.
    const bool noDriver = evidence.driverVersion == 0 || error == cudaErrorStubLibrary;
    if (noDriver && evidence.cardOnBus)
        return {GpuStatus::NoDriver,
                {say("There is an NVIDIA GPU, but no NVIDIA driver."),
                 say("Install a driver that supports CUDA {}, and restart.", needed)}};
    if (noDriver || error == cudaErrorNoDevice)
        return {GpuStatus::NoGpu,
                {say("No NVIDIA GPU was found."), say("Everything but GPU timings works without one.")}};
    if (error == cudaErrorInsufficientDriver || error == cudaErrorCallRequiresNewerDriver)
        return {GpuStatus::DriverTooOld,
                {say("The NVIDIA driver is too old: it supports CUDA {}, and this build needs {}.",
                     cudaVersionText(evidence.driverVersion), needed),
                 say("Update the driver, or build Warpglass with a toolkit that the driver supports.")}};
    if (evidence.profile && evidence.profile->capability.number() < oldestCapability)
        return {GpuStatus::GpuTooOld,
                {say("The {} is too old: its compute capability is {}.{}.", evidence.profile->name,
                     evidence.profile->capability.major, evidence.profile->capability.minor),
                 say("Warpglass needs 7.5 or later (GeForce GTX 16 and RTX 20 onwards).")}};
    if (error == cudaErrorUnsupportedPtxVersion)
        return {GpuStatus::DriverTooOld,
                {say("The NVIDIA driver is too old: it supports CUDA {}, and this build has only PTX from "
                     "CUDA {} for this GPU.",
                     cudaVersionText(evidence.driverVersion), needed),
                 say("Update the driver, or build Warpglass with a toolkit that the driver supports.")}};
    if (error != cudaSuccess || !evidence.profile)
        return {GpuStatus::Unusable,
                {say("The GPU cannot be used: {} ({}).", cudaGetErrorString(error), cudaGetErrorName(error)),
                 say("Check that nvidia-smi works. After a driver update, restart the computer.")}};
    return {GpuStatus::Ready, {}};
}

}  // namespace

GpuReport judge(const GpuEvidence& evidence) {
    auto [status, problem] = diagnose(evidence);
    return {status, evidence.profile, evidence.driverVersion, evidence.runtimeVersion, std::move(problem)};
}

Result<void> checkDriverTakes(CodeForm form, int toolkitVersion, int driverVersion) {
    const bool isPtx = form == CodeForm::Ptx;
    if (isPtx ? toolkitVersion <= driverVersion : toolkitVersion / 1000 <= driverVersion / 1000) return {};
    const std::string driver = cudaVersionText(driverVersion), toolkit = cudaVersionText(toolkitVersion);
    return fail(isPtx ? say("The NVIDIA driver supports CUDA {}, so it cannot compile PTX from CUDA {}.",
                            driver, toolkit)
                      : say("The NVIDIA driver supports CUDA {}, so it cannot run code from CUDA {}.", driver,
                            toolkit),
                say("Update the driver, or use a toolkit no newer than {}.", driver));
}

const GpuReport& detectGpu() {
    static const GpuReport report = judge(gatherEvidence());
    return report;
}

Result<DeviceProfile> requireGpu() {
    const GpuReport& report = detectGpu();
    if (!report.ready()) return fail(report.problem);
    return *report.profile;
}

Result<DeviceProfile> readProfile(int device) {
    cudaDeviceProp properties{};
    if (auto read = check(cudaGetDeviceProperties(&properties, device), say("reporting its properties"));
        !read)
        return fail(read.error());
    const auto u32 = [](auto value) { return static_cast<std::uint32_t>(value); };
    const auto dims = [&](const int* size) { return Dim3{u32(size[0]), u32(size[1]), u32(size[2])}; };
    // CUDA 13 dropped the clocks from cudaDeviceProp.
    const auto attribute = [&](cudaDeviceAttr which) {
        int value = 0;
        cudaDeviceGetAttribute(&value, which, device);
        return u32(value);
    };
    const ComputeCapability capability{properties.major, properties.minor};
    DeviceProfile profile{
        .id = "gpu",
        .name = properties.name,
        .capability = capability,
        .smCount = u32(properties.multiProcessorCount),
        .coresPerSm = capability.number() <= 80 ? 64U : 128U,
        .maxThreadsPerSm = u32(properties.maxThreadsPerMultiProcessor),
        .maxBlocksPerSm = u32(properties.maxBlocksPerMultiProcessor),
        .sharedBytesPerSm = u32(properties.sharedMemPerMultiprocessor),
        .optInSharedBytesPerBlock = u32(properties.sharedMemPerBlockOptin),
        .reservedSharedBytesPerBlock = u32(properties.reservedSharedMemPerBlock),
        .sharedAllocationUnitBytes = capability.major < 8 ? 256U : 128U,
        .globalMemoryBytes = properties.totalGlobalMem,
        .l2CacheBytes = u32(properties.l2CacheSize),
        .clockKilohertz = attribute(cudaDevAttrClockRate),
        .memoryClockKilohertz = attribute(cudaDevAttrMemoryClockRate),
        .memoryBusBits = u32(properties.memoryBusWidth),
        .maxThreadsPerBlock = u32(properties.maxThreadsPerBlock),
        .maxBlock = dims(properties.maxThreadsDim),
        .maxGrid = dims(properties.maxGridSize),
        .registersPerSm = u32(properties.regsPerMultiprocessor),
        .sharedBytesPerBlock = u32(properties.sharedMemPerBlock),
        .constantBytes = u32(properties.totalConstMem),
    };
    profile.timing = borrowedTiming(profile);
    return profile;
}

}  // namespace warpglass::gpu
