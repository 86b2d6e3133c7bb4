#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"

namespace warpglass::test {
namespace {

using testing::HasSubstr;

TEST(MapCommand, GivesTheTotals) {
    const auto run = runWarpglass(
        {"map", "--grid", "3x2", "--block", "dim3(8, 6)", "--data", "22,11", "--device", "t4", "--json"});
    ASSERT_EQ(run.status, 0) << run.err;
    const auto totals = nlohmann::json::parse(run.out);
    EXPECT_EQ(totals["valid"], true);
    EXPECT_EQ(totals["blocks"], 6);
    EXPECT_EQ(totals["threads"], 288);
    EXPECT_EQ(totals["warps"], 12);
    EXPECT_EQ(totals["working_threads"], 242);
    EXPECT_EQ(totals["empty_lanes"], 96);
    EXPECT_EQ(totals["source"], "modelled");
}

TEST(MapCommand, PrintsTotalsPastSixtyFourBitsExactly) {
    const auto run = runWarpglass({"map", "--grid", "2147483647x65535x65535", "--block", "1024", "--json"});
    EXPECT_THAT(run.out, HasSubstr("\"threads\": 9444444733164249676800,"));
    EXPECT_EQ(runWarpglass({"map", "--grid", "2147483647x65535x65535", "--block", "1024", "--csv"}).status,
              2);
}

TEST(MapCommand, LeavesTheElementEmptyWhereTheGuardStopsAThread) {
    EXPECT_EQ(
        runWarpglass({"map", "--grid", "2", "--block", "1x2", "--data", "3", "--indexing", "flat", "--csv"})
            .out,
        "block_x,block_y,block_z,thread_x,thread_y,thread_z,warp,lane,element\n"
        "0,0,0,0,0,0,0,0,0\n0,0,0,0,1,0,0,1,1\n1,0,0,0,0,0,0,0,2\n1,0,0,0,1,0,0,1,\n");
}

TEST(MapCommand, ExplainsAnIllegalLaunch) {
    const auto run = runWarpglass({"map", "--grid", "1", "--block", "1025", "--json"});
    EXPECT_EQ(run.status, 1);
    const auto refusal = nlohmann::json::parse(run.out);
    EXPECT_EQ(refusal["valid"], false);
    EXPECT_EQ(refusal["error"], "cudaErrorInvalidValue");
    EXPECT_THAT(refusal["message"].get<std::string>(),
                testing::AllOf(HasSubstr("1024"), HasSubstr("invalid configuration argument")));
    EXPECT_EQ(refusal["nearest_legal"], "<<<2, 1024>>>");
}

TEST(MapCommand, RefusesBadDimsInOneLine) {
    const auto run = runWarpglass({"map", "--grid", "3xx2", "--block", "8"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, testing::MatchesRegex("[^\n]*--grid[^\n]*3xx2[^\n]*\n"));
}

TEST(OccupancyCommand, NamesTheLimit) {
    const auto run = runWarpglass({"occupancy", "--block", "256", "--registers", "128", "--shared", "0",
                                   "--device", "rtx2070", "--json"});
    ASSERT_EQ(run.status, 0) << run.err;
    const auto answer = nlohmann::json::parse(run.out);
    EXPECT_EQ(answer["blocks_per_sm"], 2);
    EXPECT_EQ(answer["occupancy"], 0.5);
    EXPECT_EQ(answer["limited_by"], "registers");
}

TEST(WindowCommand, SavesAScreenshotOrSaysWhyNot) {
    const Scratch folder;
    const std::string path = folder / "première page.png";
    const auto saved = runWarpglass({"--page", "launch", "--theme", "dark", "--screenshot", path});
    ASSERT_EQ(saved.status, 0) << saved.err;
    // The header holds the width and the height, 1280 and 720.
    EXPECT_EQ(readFile(path).value().substr(12, 12), std::string("IHDR\0\0\x05\0\0\0\x02\xd0", 12));

    const auto unwritable = runWarpglass({"--screenshot", folder / "missing/page.png"});
    EXPECT_EQ(unwritable.status, 2);
    EXPECT_THAT(unwritable.err, HasSubstr("missing/page.png cannot be written"));
    EXPECT_THAT(runWarpglass({"--page", "nowhere", "--screenshot", path}).err,
                HasSubstr("Choose one of launch"));
}

}  // namespace
}  // namespace warpglass::test
