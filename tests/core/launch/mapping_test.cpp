#include "core/launch/mapping.hpp"

#include <map>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/launch/launch_record.hpp"
#include "core/launch/sm_schedule.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass {
namespace {

TEST(Mapping, GivesTheTextbookElements) {
    EXPECT_EQ(digits(Mapping({4}, {8}, {}, Indexing::Cartesian).workOf({2, 5}).first), "21");
    EXPECT_EQ(digits(Mapping({3, 2}, {5, 3}, Dim3{15, 6}, Indexing::Cartesian).workOf({5, 3}).first), "58");
    EXPECT_EQ(digits(Mapping({3, 2}, {5, 3}, Dim3{13, 5}, Indexing::Cartesian).workingThreads()), "65");
    EXPECT_EQ(Mapping({4}, {2, 3}, Dim3{24}, Indexing::Flat).ownerOf({15}), (ThreadId{2, 3}));
    EXPECT_EQ(Mapping({2}, {4}, Dim3{11}, Indexing::GridStride).workOf({0, 2}), (Work{2, 2}));
}

TEST(Mapping, CountsPastSixtyFourBits) {
    const Mapping largest({2147483647, 65535, 65535}, {1024}, {}, Indexing::Cartesian);
    EXPECT_EQ(groupedDigits(largest.threads()), "9,444,444,733,164,249,676,800");
    EXPECT_EQ(digits(largest.workOf({largest.blocks() - 1, 1023}).first), "9444444733164249676799");
}

RC_GTEST_PROP(Mapping, AgreesWithVisitingEveryThread, ()) {
    const auto size = [](unsigned most) {
        const auto axis = rc::gen::resize(100, rc::gen::inRange(1U, most + 1));
        return Dim3{*axis, *axis, *axis};
    };
    const Dim3 data = size(9);
    const Mapping mapping(size(3), size(4), data,
                          *rc::gen::element(Indexing::Cartesian, Indexing::Flat, Indexing::GridStride));
    std::map<Count, ThreadId> owners;
    Count working = 0;
    for (ThreadId id; id.block < mapping.blocks(); ++id.block) {
        std::uint32_t workingHere = 0;
        for (id.thread = 0; id.thread < mapping.threadsPerBlock(); ++id.thread) {
            const Work work = mapping.workOf(id);
            workingHere += work.count > 0 ? 1 : 0;
            for (Count trip = 0; trip < work.count; ++trip)
                RC_ASSERT(owners.emplace(work.first + trip * mapping.threads(), id).second);
        }
        RC_ASSERT(workingHere == mapping.workingThreadsIn(id.block));
        working += workingHere;
    }
    RC_ASSERT(digits(working) == digits(mapping.workingThreads()));
    RC_ASSERT(digits(mapping.elements() - owners.size()) == digits(mapping.uncoveredElements()));
    for (Count element = 0; element < mapping.elements(); ++element) {
        const auto owner = mapping.ownerOf(mapping.positionOf(element));
        RC_ASSERT((owners.contains(element) ? owner == owners[element] : !owner));
    }
    const Mapping covered(coveringGrid(mapping.block(), data, mapping.indexing()), mapping.block(), data,
                          mapping.indexing());
    RC_ASSERT(digits(covered.workingThreads()) == digits(covered.elements()));
    RC_ASSERT(covered.workingThreadsIn(covered.blocks() - 1) > 0U);
}

TEST(LaunchRecord, PutsThreadsInTheLanesOfARealH100) {
    const auto rows = test::readCsv("hardware/lanes.csv");
    ASSERT_EQ(rows.size(), 210U);
    for (const auto& row : rows) {
        const Dim3 block = *parseDim3(row.at("block")), at = *parseDim3(row.at("thread"));
        const auto flat = static_cast<std::uint32_t>(flatten({at.x, at.y, at.z}, block));
        const ThreadRecord thread = LaunchRecord({.config = {{1}, block}}).thread({0, flat});
        EXPECT_EQ(std::to_string(thread.warp), row.at("warp"));
        EXPECT_EQ(std::to_string(thread.lane), row.at("lane"));
    }
}

TEST(LaunchRecord, FillsTheSmsWaveByWave) {
    const LaunchRecord record({.config = {{300}, {256}}, .device = *findProfile("rtx2070")});
    EXPECT_EQ(record.waves(), 3U);
    EXPECT_EQ(record.blocksBefore(1), 144U);
    EXPECT_EQ(record.blocksBefore(3), 300U);
    for (std::uint64_t block = 0; block < 300; ++block)
        EXPECT_EQ(record.blockAt(record.placement(block)), block);
}

TEST(SmSchedule, OrdersBlocksAcrossAWrapOfTheClock) {
    const std::vector<BlockStart> starts{{1, 20}, {1, UINT32_MAX - 9}, {3, 5}};
    const SmSchedule schedule(starts, 2);
    EXPECT_EQ(schedule.smCount(), 4U);
    EXPECT_THAT(schedule.blocksOn(1), testing::ElementsAre(1, 0));
    EXPECT_EQ(schedule.placement(0), (Placement{1, 1}));
    EXPECT_EQ(schedule.elapsed(20), 30);
}

}  // namespace
}  // namespace warpglass
