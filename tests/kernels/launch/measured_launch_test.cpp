#include "kernels/launch/measured_launch.hpp"

#include <random>

#include "core/launch/launch_check.hpp"
#include "kernels/device/owners.hpp"
#include "kernels/launch/launch_fill.hpp"
#include "tests/kernels/need_gpu.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::gpu {
namespace {

void expectMeasuredEqualsModelled(const LaunchConfig& config, Dim3 data, Indexing indexing) {
    SCOPED_TRACE(asCode(config) + " over " + asCode(data));
    const LaunchRecord model({config, data, indexing, {}, *detectGpu().profile});
    ASSERT_FALSE(whyUnmeasurable(model));
    const auto measured = measureLaunch(model.setup());
    ASSERT_TRUE(measured) << measured.error().text();
    const LaunchRecord& record = **measured;
    for (ThreadId id; id.block < model.mapping().blocks(); ++id.block) {
        ASSERT_EQ(record.blockAt(record.placement(id.block)), id.block);
        for (id.thread = 0; id.thread < model.mapping().threadsPerBlock(); ++id.thread)
            ASSERT_TRUE(record.thread(id) == model.thread(id))
                << "block " << id.block << ", thread " << id.thread;
    }
    EXPECT_EQ(record.origin(), Origin::Measured);
    EXPECT_EQ(record.blocksPerSm(), model.blocksPerSm());
    EXPECT_EQ(record.blocksBefore(record.waves()), model.mapping().blocks());
    EXPECT_LT(record.startNanoseconds({model.mapping().blocks() - 1, 0}).value(), 2'000'000'000);
}

TEST(MeasuredLaunch, EqualsTheModelForRandomLaunches) {
    SKIP_WITHOUT_GPU();
    std::mt19937 random(1);
    const auto size = [&random](Dim3 most) {
        const auto axis = [&random](std::uint32_t end) {
            return std::uniform_int_distribution(1U, end)(random);
        };
        return Dim3{axis(most.x), axis(most.y), axis(most.z)};
    };
    for (int round = 0; round < 300; ++round)
        expectMeasuredEqualsModelled({size({9, 5, 3}), size({32, 8, 4})}, size({120, 30, 9}),
                                     static_cast<Indexing>(round % 3));
}

TEST(MeasuredLaunch, EqualsTheModelAtTheLimits) {
    SKIP_WITHOUT_GPU();
    expectMeasuredEqualsModelled({{16384}, {1024}}, {16'000'000}, Indexing::Cartesian);
    expectMeasuredEqualsModelled({{mostMeasuredThreads}, {1}}, {16'000'000}, Indexing::Flat);
    expectMeasuredEqualsModelled({{1, 65535, 2}, {1, 1, 64}}, {1, 65000, 100}, Indexing::Cartesian);
    expectMeasuredEqualsModelled({{2}, {1, 1024}, 49152}, {65535, 2048}, Indexing::GridStride);
}

TEST(MeasuredLaunch, TheGpuRefusesWhatTheCheckRefuses) {
    SKIP_WITHOUT_GPU();
    const auto notes = allocateOnDevice<ThreadNote>(1 << 17);
    ASSERT_TRUE(notes);
    for (const auto& row : test::readCsv("hardware/launch-errors.csv")) {
        const LaunchConfig config{*parseDim3(row.at("grid")), *parseDim3(row.at("block")),
                                  std::stoul(row.at("dynamic_shared"))};
        const auto refusal =
            checkLaunch(config, {fillRegisters(Indexing::Flat).value()}, *detectGpu().profile);
        const cudaError_t status =
            launchFill(config, Mapping({1}, {1}, {}, Indexing::Flat), notes->get(), nullptr);
        const bool older =
            refusal && refusal->invalidConfigurationInCuda12 && detectGpu().runtimeVersion < 13000;
        EXPECT_EQ(cudaGetErrorName(status), older     ? "cudaErrorInvalidConfiguration"
                                            : refusal ? refusal->errorName
                                                      : "cudaSuccess")
            << asCode(config);
        EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    }
}

TEST(MeasuredLaunch, LeavesTheVeryLargeToTheModel) {
    const auto why = [](const LaunchSetup& setup) { return whyUnmeasurable(LaunchRecord(setup)); };
    EXPECT_EQ(why({{{16384}, {1024}}}), std::nullopt);
    EXPECT_EQ(why({{{16385}, {1024}}}), Unmeasurable::TooManyThreads);
    EXPECT_EQ(why({{{1}, {1}}, Dim3{70000}, Indexing::GridStride}), Unmeasurable::TooMuchData);
    EXPECT_EQ(why({.config = {{1}, {1}}, .resources = {64}}), Unmeasurable::OtherRegisters);
}

}  // namespace
}  // namespace warpglass::gpu
