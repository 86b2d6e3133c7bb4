#include "tests/core/emulator/test_device.hpp"

#include <cstring>
#include <numeric>
#include <stdexcept>

#include "core/ptx/names.hpp"
#include "core/ptx/parser.hpp"

namespace warpglass {
namespace {

template <class T>
T valueOf(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return std::move(*result);
}

}  // namespace

TestDevice::TestDevice(const std::string& file, BuildMode mode, std::uint64_t bufferBytes)
    : module_(std::make_shared<ptx::Module>(
          valueOf(ptx::parse(findEmbeddedPtx(testKernels(), file, mode).value(), file + ".ptx")))),
      program_(valueOf(emulator::Program::load({module_}, memory))) {
    for (const char* name : {"out", "in", "unset"})
        buffers.push_back(
            valueOf(memory.allocate(emulator::AllocationKind::Buffer, {name, bufferBytes, sizeof(int)})));
    std::vector<int> counting(bufferBytes / sizeof(int));
    std::iota(counting.begin(), counting.end(), 0);
    std::memcpy(buffers[1]->data, counting.data(), bufferBytes);
    buffers[0]->markWritten(0, bufferBytes);
    buffers[1]->markWritten(0, bufferBytes);
}

emulator::LaunchRequest TestDevice::request(const std::string& kernel, LaunchConfig config) const {
    emulator::LaunchRequest request{
        .kernel = valueOf(ptx::findKernel(*module_, kernel)), .config = config, .cooperative = true};
    for (std::size_t i = 0; i < request.kernel->parameters.size(); ++i)
        request.arguments.push_back(emulator::argumentFrom(buffers.at(i)->base));
    return request;
}

analysis::LaunchAnalysis TestDevice::run(const emulator::LaunchRequest& request) {
    return valueOf(analysis::analyseLaunch(*program_, request));
}

std::vector<int> TestDevice::out(std::size_t count) const {
    std::vector<int> values(count);
    std::copy_n(buffers[0]->data, count * sizeof(int), reinterpret_cast<std::uint8_t*>(values.data()));
    return values;
}

}  // namespace warpglass
