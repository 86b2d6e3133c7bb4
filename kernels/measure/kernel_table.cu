#include "kernels/measure/code/banks.cu"
#include "kernels/measure/code/histogram.cu"
#include "kernels/measure/code/intensity.cu"
#include "kernels/measure/code/matmul.cu"
#include "kernels/measure/code/pi.cu"
#include "kernels/measure/code/reduction.cu"
#include "kernels/measure/code/saxpy.cu"
#include "kernels/measure/code/scan.cu"
#include "kernels/measure/code/strided.cu"
#include "kernels/measure/code/vector_add.cu"
#include "kernels/measure/kernel_table.hpp"

namespace warpglass::gpu {
namespace {

struct NamedKernel {
    template <class... Parameters>
    NamedKernel(std::string_view text, void (*kernel)(Parameters...))
        : name(text), function(reinterpret_cast<const void*>(kernel)) {}

    std::string_view name;
    const void* function;
};

}  // namespace

const void* findExperimentKernel(std::string_view name) {
    static const NamedKernel kernels[] = {
        {"addOne", addOne},
        {"addTotals", addTotals},
        {"countGlobal", countGlobal},
        {"countShared", countShared},
        {"matmulNaive", matmulNaive},
        {"matmulTiled", matmulTiled},
        {"multiplyAdd", multiplyAdd},
        {"piShares", piShares},
        {"readShared", readShared},
        {"saxpy", saxpy},
        {"saxpyStrided", saxpyStrided},
        {"scanBlocks", scanBlocks},
        {"sumShuffles", sumShuffles},
        {"sumTree", sumTree},
        {"vectorAdd", vectorAdd},
    };
    for (const NamedKernel& kernel : kernels)
        if (kernel.name == name) return kernel.function;
    return nullptr;
}

}  // namespace warpglass::gpu
