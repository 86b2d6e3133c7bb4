#include "core/launch/launch_check.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/test_data.hpp"

namespace warpglass {
namespace {

using testing::HasSubstr;

TEST(LaunchCheck, GivesTheErrorsOfARealH100) {
    const auto rows = test::readCsv("hardware/launch-errors.csv");
    ASSERT_EQ(rows.size(), 21U);
    for (const auto& row : rows) {
        const LaunchConfig config{*parseDim3(row.at("grid")), *parseDim3(row.at("block")),
                                  std::stoul(row.at("dynamic_shared"))};
        const auto refusal = checkLaunch(
            config, {static_cast<std::uint32_t>(std::stoul(row.at("registers")))}, defaultProfile());
        EXPECT_EQ(refusal ? refusal->errorName : "cudaSuccess", row.at("error")) << asCode(config);
    }
}

TEST(LaunchCheck, SaysWhichLimitAndByHowMuch) {
    const auto cause = [](const LaunchConfig& config, KernelResources resources = {}) {
        return checkLaunch(config, resources, defaultProfile()).value().error.cause;
    };
    EXPECT_THAT(cause({{1}, {16, 16, 5}}), HasSubstr("1280 threads, which is 256 over the limit of 1024"));
    EXPECT_THAT(cause({{1}, {1, 1, 65}}), HasSubstr("blockDim.z is 65, which is 1 over the limit of 64"));
    EXPECT_THAT(cause({{1, 0}, {32}}), HasSubstr("gridDim.y is 0"));
    EXPECT_THAT(cause({{1}, {1024}}, {128}), HasSubstr("131072 registers"));
    EXPECT_THAT(cause({{1}, {32}, 49152}, {32, 4}), HasSubstr("49156 bytes"));
}

TEST(LaunchCheck, OptingInAllowsMoreSharedMemory) {
    const KernelResources optedIn{.optInSharedBytes = 100000};
    EXPECT_FALSE(checkLaunch({{1}, {32}, 100000}, optedIn, defaultProfile()));
    EXPECT_TRUE(checkLaunch({{1}, {32}, 100001}, optedIn, defaultProfile()));
    EXPECT_TRUE(checkLaunch({{1}, {32}, 100000}, optedIn, *findProfile("t4")));
}

TEST(LaunchCheck, TheNearestLegalLaunchReachesAsFar) {
    EXPECT_EQ(asCode(nearestLegalLaunch({{1}, {1025}}, {}, defaultProfile())), "<<<2, 1024>>>");
    EXPECT_EQ(asCode(nearestLegalLaunch({{1}, {16, 16, 5}}, {}, defaultProfile())),
              "<<<dim3(1,1,2), dim3(16,16,4)>>>");
    EXPECT_EQ(asCode(nearestLegalLaunch({{3}, {1024}}, {128}, defaultProfile())), "<<<6, 512>>>");
}

RC_GTEST_PROP(LaunchCheck, TheNearestLegalLaunchIsLegal, (std::uint64_t shared)) {
    const auto axis = rc::gen::oneOf(rc::gen::inRange(0U, 40U), rc::gen::arbitrary<std::uint32_t>());
    const LaunchConfig config{{*axis, *axis, *axis}, {*axis, *axis, *axis}, shared};
    const KernelResources resources{*rc::gen::inRange(1U, 256U)};
    const LaunchConfig legal = nearestLegalLaunch(config, resources, defaultProfile());
    RC_ASSERT(!checkLaunch(legal, resources, defaultProfile()));
    RC_ASSERT(nearestLegalLaunch(legal, resources, defaultProfile()) == legal);
}

}  // namespace
}  // namespace warpglass
