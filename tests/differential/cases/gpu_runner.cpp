#include <algorithm>

#include <cuda.h>
#include <dlfcn.h>

#include "kernels/device/owners.hpp"
#include "tests/differential/cases/runners.hpp"

namespace warpglass::differential {
namespace {

/// Only the driver loads PTX in every toolkit that is supported. It is never linked, since it may be absent.
template <class Function>
Function* driverFunction(const char* name) {
    static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    return reinterpret_cast<Function*>(dlsym(driver, name));
}

Result<gpu::DeviceArray<std::uint64_t>> uploadWords(const Words& words) {
    auto array = gpu::allocateOnDevice<std::uint64_t>(std::max<std::size_t>(words.size(), 1));
    if (!array || words.empty()) return array;
    if (const auto copied = gpu::upload<std::uint64_t>(array->get(), words); !copied)
        return fail(copied.error());
    return array;
}

class TextureOnGpu {
public:
    TextureOnGpu() = default;
    TextureOnGpu(const TextureOnGpu&) = delete;
    TextureOnGpu& operator=(const TextureOnGpu&) = delete;
    ~TextureOnGpu() {
        if (handle != 0) cudaDestroyTextureObject(handle);
        cudaFreeArray(array_);
    }

    cudaError_t create(const emulator::Texture& texture, void* texels) {
        const auto bits = [&](std::uint32_t channel) {
            return channel < texture.channelCount ? static_cast<int>(8 * texture.channelBytes) : 0;
        };
        const cudaChannelFormatDesc format{bits(0), bits(1), bits(2), bits(3),
                                           static_cast<cudaChannelFormatKind>(texture.channel)};
        cudaResourceDesc resource{};
        if (texture.pitchBytes == 0) {
            resource.resType = cudaResourceTypeLinear;
            resource.res.linear = {texels, format, texture.width * texture.texelBytes()};
        } else {
            cudaMallocArray(&array_, &format, texture.width, texture.height);
            cudaMemcpy2DToArray(array_, 0, 0, texels, texture.pitchBytes, texture.pitchBytes,
                                std::max(texture.height, 1U), cudaMemcpyDeviceToDevice);
            resource.res.array.array = array_;
        }
        cudaTextureDesc description{};
        description.addressMode[0] = static_cast<cudaTextureAddressMode>(texture.edges[0]);
        description.addressMode[1] = static_cast<cudaTextureAddressMode>(texture.edges[1]);
        description.filterMode = texture.linearFilter ? cudaFilterModeLinear : cudaFilterModePoint;
        description.readMode =
            texture.readAsNormalisedFloat ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
        description.normalizedCoords = texture.normalisedCoordinates;
        return cudaCreateTextureObject(&handle, &resource, &description, nullptr);
    }

    cudaTextureObject_t handle = 0;

private:
    cudaArray_t array_ = nullptr;
};

Result<Words> launchCase(CUmodule module, const Case& run) {
    Words output(run.outputWords);
    const auto in = uploadWords(run.input), out = uploadWords(output), texels = uploadWords(run.texels);
    for (const auto* array : {&in, &out, &texels})
        if (!*array) return fail(array->error());
    TextureOnGpu texture;
    if (run.texture)
        if (const auto made = gpu::check(texture.create(*run.texture, texels->get()), "making a texture");
            !made)
            return fail(made.error());

    std::uint64_t *input = in->get(), *results = out->get();
    void* arguments[] = {&input, &results, &texture.handle};
    CUfunction kernel = nullptr;
    if (driverFunction<decltype(cuModuleGetFunction)>("cuModuleGetFunction")(
            &kernel, module, run.kernel.c_str()) != CUDA_SUCCESS ||
        driverFunction<decltype(cuLaunchKernel)>("cuLaunchKernel")(
            kernel, run.config.grid.x, 1, 1, run.config.block.x, 1, 1,
            static_cast<unsigned>(run.config.dynamicSharedBytes), nullptr, arguments,
            nullptr) != CUDA_SUCCESS)
        return fail("The driver refused the launch.");
    return gpu::download<std::uint64_t>(output, results).map([&] { return output; });
}

Result<CUmodule> loadModule(const std::string& ptx) {
    // Some of the kernels recurse.
    if (const auto ready = gpu::check(cudaDeviceSetLimit(cudaLimitStackSize, 8192), "starting"); !ready)
        return fail(ready.error());
    cudaFree(nullptr);  // Makes the context current on this thread.
    CUmodule module = nullptr;
    const CUresult status =
        driverFunction<decltype(cuModuleLoadData)>("cuModuleLoadData")(&module, ptx.c_str());
    if (status != CUDA_SUCCESS)
        return fail("The driver refused the PTX with error " + std::to_string(status) + ".");
    return module;
}

}  // namespace

bool gpuRunsTheCases() {
    int major = 0;
    return cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0) == cudaSuccess && major >= 9;
}

Outputs runOnGpu(const Suite& suite) {
    const auto module = loadModule(suite.ptx);
    Outputs outputs;
    for (const Case& run : suite.cases)
        outputs.push_back(module ? launchCase(*module, run) : fail(module.error()));
    if (module) driverFunction<decltype(cuModuleUnload)>("cuModuleUnload")(*module);
    return outputs;
}

}  // namespace warpglass::differential
