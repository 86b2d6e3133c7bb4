// What this layer answers in a browser, which cannot reach a GPU. Callers ask detectGpu() first, so the rest
// is here only to be linked.
#include "core/base/say.hpp"
#include "kernels/device/detection.hpp"
#include "kernels/heat/gpu_solver.hpp"
#include "kernels/heat/tuned/tuned_solver.hpp"
#include "kernels/interop/shared_texture.hpp"
#include "kernels/launch/measured_launch.hpp"
#include "kernels/measure/record.hpp"

namespace warpglass {
namespace {

tl::unexpected<Error> noGpu() {
    return fail(gpu::detectGpu().problem);
}

}  // namespace

const gpu::GpuReport& gpu::detectGpu() {
    static const GpuReport report{
        .problem = {say("A browser cannot run CUDA on a GPU."), say("The desktop program can.")}};
    return report;
}

Result<DeviceProfile> gpu::requireGpu() {
    return noGpu();
}

Result<void> gpu::checkDriverTakes(CodeForm /*form*/, int /*toolkitVersion*/, int /*driverVersion*/) {
    return noGpu();
}

std::vector<measure::DeviceDescription> gpu::describeDevices() {
    return {};
}

std::optional<gpu::Unmeasurable> gpu::whyUnmeasurable(const LaunchRecord& /*model*/) {
    return std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the declaration is the GPU's.
Result<std::shared_ptr<const LaunchRecord>> gpu::measureLaunch(LaunchSetup /*setup*/) {
    return noGpu();
}

Result<void*> gpu::allocateDeviceBytes(std::size_t /*count*/, std::size_t /*elementBytes*/) {
    return noGpu();
}

Result<gpu::SharedTexture> gpu::SharedTexture::share(unsigned /*glTexture*/) {
    return noGpu();
}

Result<void> gpu::SharedTexture::write(const float* /*values*/, int /*columns*/, int /*rows*/) {
    return noGpu();
}

Result<std::unique_ptr<heat::Solver>> heat::makeTeachingSolver(const Plate& /*plate*/,
                                                               const SolverChoice& /*choice*/) {
    return noGpu();
}

Result<std::unique_ptr<heat::Solver>> heat::makeTunedSolver(const Plate& /*plate*/, float /*rate*/,
                                                            const std::optional<TunedShape>& /*shape*/) {
    return noGpu();
}

}  // namespace warpglass

// The owners of CUDA's handles name these.
cudaError_t cudaFree(void* /*memory*/) {
    return cudaErrorNoDevice;
}

cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) {
    return cudaErrorNoDevice;
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t /*resource*/) {
    return cudaErrorNoDevice;
}
