#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/analyse.hpp"
#include "core/base/embedded.hpp"

namespace warpglass {

EmbeddedFiles testKernels();

/// One of the test kernels' files, loaded beside the three buffers that tests/data/kernels/README.md
/// describes.
class TestDevice {
public:
    TestDevice(const std::string& file, BuildMode mode, std::uint64_t bufferBytes = 4096 * sizeof(int));

    /// A launch with as many of the buffers as the kernel has parameters.
    emulator::LaunchRequest request(const std::string& kernel, LaunchConfig config) const;
    analysis::LaunchAnalysis run(const emulator::LaunchRequest& request);
    /// The first `count` values of the first buffer.
    std::vector<int> out(std::size_t count) const;

    emulator::DeviceMemory memory;
    std::vector<emulator::Allocation*> buffers;

private:
    std::shared_ptr<const ptx::Module> module_;
    std::unique_ptr<emulator::Program> program_;
};

}  // namespace warpglass
