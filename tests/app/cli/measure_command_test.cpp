#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"

namespace warpglass::test {
namespace {

TEST(MeasureCommand, CopiesPartOfARecordingAndPrintsItAsCsv) {
    const Scratch scratch;
    const std::string path = scratch / "my gpu.measurements";
    ASSERT_EQ(runWarpglass({"measure", "banks", "--from", "h100", "--out", path}).status, 0);
    const ProcessResult printed = runWarpglass({"measure", "--from", path, "--csv"});
    EXPECT_THAT(printed.out, testing::StartsWith("device,experiment,series,x,seconds"));
    EXPECT_THAT(printed.out, testing::HasSubstr("HBM3,banks,readShared,32,"));
    EXPECT_EQ(std::ranges::count(printed.out, '\n'), 35);
}

TEST(MeasureCommand, InventsNothingWithoutAGpu) {
    const Scratch scratch;
    const ProcessResult result = runWarpglass({"measure", "--out", scratch / "x.measurements"},
                                              {.environment = {{"CUDA_VISIBLE_DEVICES", ""}}});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::ContainsRegex("GPU|driver"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "x.measurements"));
}

TEST(MeasureCommand, RefusesMistakesBeforeItStarts) {
    const Scratch scratch;
    EXPECT_THAT(runWarpglass({"measure", "speed"}).err, testing::HasSubstr("Choose from timers"));
    EXPECT_THAT(runWarpglass({"measure", "--out", scratch / "missing/x"}).err,
                testing::HasSubstr("is missing"));
}

}  // namespace
}  // namespace warpglass::test
