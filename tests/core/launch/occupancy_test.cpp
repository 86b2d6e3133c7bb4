#include "core/launch/occupancy.hpp"

#include <cuda_occupancy.h>
#include <gmock/gmock.h>

#include "tests/support/test_data.hpp"

namespace warpglass {
namespace {

Occupancy occupancyOf(std::uint32_t threads, std::uint32_t registers, std::uint32_t shared,
                      const DeviceProfile& device) {
    return occupancy({{1}, {threads}, shared}, {registers}, device);
}

int toolkitBlocksPerSm(std::uint32_t threads, std::uint32_t registers, std::uint32_t shared,
                       const DeviceProfile& device) {
    cudaOccDeviceProp properties;
    properties.computeMajor = device.capability.major;
    properties.computeMinor = device.capability.minor;
    properties.maxThreadsPerBlock = static_cast<int>(device.maxThreadsPerBlock);
    properties.maxThreadsPerMultiprocessor = static_cast<int>(device.maxThreadsPerSm);
    properties.regsPerBlock = properties.regsPerMultiprocessor = static_cast<int>(device.registersPerSm);
    properties.warpSize = lanesPerWarp;
    properties.sharedMemPerBlock = device.sharedBytesPerBlock;
    properties.sharedMemPerMultiprocessor = device.sharedBytesPerSm;
    properties.sharedMemPerBlockOptin = device.optInSharedBytesPerBlock;
    properties.reservedSharedMemPerBlock = device.reservedSharedBytesPerBlock;
    properties.numSms = static_cast<int>(device.smCount);
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = properties.maxThreadsPerBlock;
    kernel.numRegs = static_cast<int>(registers);
    const cudaOccDeviceState state;
    cudaOccResult result{};
    EXPECT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &kernel, &state,
                                                      static_cast<int>(threads), shared),
              CUDA_OCC_SUCCESS);
    return result.activeBlocksPerMultiprocessor;
}

TEST(Occupancy, MatchesARealH100) {
    const auto rows = test::readCsv("hardware/occupancy.csv");
    ASSERT_EQ(rows.size(), 230U);
    for (const auto& row : rows) {
        const auto number = [&row](const char* name) {
            return static_cast<std::uint32_t>(std::stoul(row.at(name)));
        };
        EXPECT_EQ(
            occupancyOf(number("threads"), number("registers"), number("dynamic_shared"), defaultProfile())
                .blocksPerSm,
            number("blocks_per_sm"))
            << testing::PrintToString(row);
    }
}

TEST(Occupancy, MatchesTheToolkitOnEveryProfile) {
    for (const DeviceProfile& device : builtInProfiles())
        for (std::uint32_t threads = 1; threads <= 1024; threads += 31)
            for (std::uint32_t registers = 1; registers <= 255; registers += 7)
                for (const std::uint32_t shared : {0U, 1U, 3000U, 12345U, 32768U, 49152U, 49153U})
                    ASSERT_EQ(occupancyOf(threads, registers, shared, device).blocksPerSm,
                              toolkitBlocksPerSm(threads, registers, shared, device))
                        << device.id << ' ' << threads << ' ' << registers << ' ' << shared;
}

TEST(Occupancy, NamesWhatRunsOut) {
    const DeviceProfile card = *findProfile("rtx2070");
    EXPECT_EQ(occupancyOf(32, 32, 0, card).limitedBy, SmResource::Blocks);
    EXPECT_EQ(occupancyOf(256, 32, 0, card).limitedBy, SmResource::Warps);
    EXPECT_EQ(occupancyOf(256, 128, 0, card).limitedBy, SmResource::Registers);
    EXPECT_EQ(occupancyOf(256, 32, 49152, card).limitedBy, SmResource::SharedMemory);
    EXPECT_DOUBLE_EQ(occupancyOf(256, 32, 49152, card).fraction, 0.25);
}

}  // namespace
}  // namespace warpglass
