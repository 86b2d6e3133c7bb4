#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/measure/experiments.hpp"
#include "core/measure/latency.hpp"
#include "core/measure/sm_filling.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::measure {
namespace {

TEST(Latency, EachWarpFillsAnEighthOfTheWait) {
    for (const auto& [warps, busy] : {std::pair{1, 0.125}, {2, 0.25}, {4, 0.5}, {8, 1.0}, {16, 1.0}})
        EXPECT_DOUBLE_EQ(scheduleWarps({warps, 50, 350}).busy, busy) << warps;
    EXPECT_EQ(scheduleWarps({1, 50, 350}).warpsToHide, 8);
}

RC_GTEST_PROP(Latency, OneWarpIssuesAtATimeAndNoneBeforeItsLoad, ()) {
    const LatencySetup setup{*rc::gen::inRange(1, 17), *rc::gen::inRange(1, 200), *rc::gen::inRange(1, 900)};
    const Schedule schedule = scheduleWarps(setup);
    int free = 0;
    for (const Turn& turn : schedule.turns) {
        RC_ASSERT(turn.start >= std::max(free, turn.ready));
        free = turn.stall;
    }
    const double expected = 1.0 * setup.warps * setup.issueCycles / (setup.issueCycles + setup.waitCycles);
    RC_ASSERT(std::abs(schedule.busy - std::min(1.0, expected)) < 1e-12);
    RC_ASSERT((schedule.busy == 1) == (setup.warps >= schedule.warpsToHide));
}

TEST(SmFilling, MatchesARealH100WhereverItCouldLaunch) {
    for (const test::CsvRow& row : test::readCsv("hardware/occupancy.csv")) {
        const auto number = [&row](const char* key) {
            return static_cast<std::uint32_t>(std::stoul(row.at(key)));
        };
        if (number("blocks_per_sm") == 0) continue;
        const SmFilling filling =
            fillSm({number("threads"), number("registers"), number("dynamic_shared")}, defaultProfile());
        EXPECT_EQ(filling.occupancy.blocksPerSm, number("blocks_per_sm"));
        for (const ResourceUse& use : filling.uses)
            EXPECT_LE(use.perBlock * filling.occupancy.blocksPerSm, use.perSm);
    }
}

TEST(SmFilling, CurvesSpanTheirRangeAndHoldThePresentValue) {
    const auto curve = occupancyCurve({100, 32, 0}, BlockTrait::Threads, *findProfile("rtx2070"));
    ASSERT_EQ(curve.size(), 33U);
    EXPECT_EQ(curve.front().fraction, 0.5);
    EXPECT_EQ(curve[3].amount, 100U);
    EXPECT_EQ(curve.back().fraction, 1);
}

TEST(Peaks, FollowFromClocksAndWidths) {
    EXPECT_NEAR(peakGigabytesPerSecond(*findProfile("rtx2070")), 448, 0.1);
    EXPECT_NEAR(peakGigaflops(*findProfile("rtx2070")), 7465, 0.1);
}

}  // namespace
}  // namespace warpglass::measure
