#include "core/trace/narration.hpp"

#include <gmock/gmock.h>

#include "core/trace/exchange.hpp"
#include "core/trace/subscript.hpp"
#include "tests/recording/recording.hpp"

namespace warpglass::trace {
namespace {

using testing::HasSubstr;

Narration toldAt(const test::Sample& sample, const char* comment, int visit = 1) {
    const Cursor cursor = test::cursorAt(test::record(sample).trace, comment, visit);
    return narrate(cursor.trace(), cursor.span(), featuredAccess(cursor.trace(), cursor.span()));
}

TEST(Narration, ExplainsABankConflict) {
    const Narration told = toldAt({"reduce", {{1}, {128}}, {"int[128]"}}, "add", 4);
    EXPECT_EQ(told.sentence,
              "16 lanes read 16 words from only 4 banks, so this load takes 4 passes instead of 1.");
    EXPECT_EQ(told.badge, "4-way");
    EXPECT_EQ(told.view, View::Shared);
}

TEST(Narration, CountsSectorsAsTheHardwareDoes) {
    for (const auto& [stride, badge, tone] : {std::tuple("0", "1 sector", Tone::Good),
                                              {"1", "4 sectors", Tone::Good},
                                              {"2", "8 sectors", Tone::Slow},
                                              {"32", "32 sectors", Tone::Slow}}) {
        const Narration told =
            toldAt({"strided", {{1}, {32}}, {"float[1024]", "float[32]", stride}}, "gather");
        EXPECT_EQ(told.badge, badge);
        EXPECT_EQ(told.tone, tone) << stride;
    }
}

TEST(Narration, TellsABroadcastFromSerialReads) {
    const test::Sample sample{"broadcast", {{1}, {32}}, {"float[32]"}};
    EXPECT_EQ(toldAt(sample, "one word").badge, "broadcast");
    EXPECT_EQ(toldAt(sample, "one constant").badge, "broadcast");
    EXPECT_EQ(toldAt(sample, "many constants").badge, "32 reads");
}

TEST(Narration, SaysWhereASplitWarpGoesAndWhoWaits) {
    EXPECT_THAT(toldAt({"sides", {{1}, {32}}, {"int[32]"}}, "parity").sentence,
                HasSubstr("The warp splits: 16 lanes"));
    EXPECT_THAT(toldAt({"reduce", {{1}, {128}}, {"int[128]"}}, "first barrier").sentence,
                HasSubstr("96 threads of the block have not reached it"));
}

TEST(Narration, SaysThatEachLaneHasItsOwnValueOnlyIfItHas) {
    const auto toldOfIndex = [](Dim3 block) {
        Cursor cursor(test::record({"sides", {{1}, block}, {"int[32]"}}).trace);
        cursor.seek(Unit::Line, 2);
        return narrate(cursor.trace(), cursor.span(), {}).sentence;
    };
    EXPECT_EQ(toldOfIndex({32}), "In all 32 lanes, t becomes 0, 1, 2, … 31: each lane has its own.");
    EXPECT_THAT(toldOfIndex({8, 4}), HasSubstr("some values in several lanes"));
}

TEST(Narration, FollowsValuesFromLaneToLane) {
    for (const BuildMode mode : {BuildMode::AsWritten, BuildMode::Optimised}) {
        const test::Sample sample{"shuffle", {{1}, {32}}, {"int[32]"}, mode};
        const Cursor cursor = test::cursorAt(test::record(sample).trace, "down");
        const Exchange exchange = exchangeIn(cursor.trace(), cursor.span()).value();
        EXPECT_EQ(exchange.from[3], 19U);
        EXPECT_EQ(exchange.received[3], "20");
        EXPECT_EQ(exchange.from[19], 19U);
        EXPECT_THAT(toldAt(sample, "ballot").sentence, HasSubstr("0xaaaaaaaa"));
    }
}

TEST(Narration, NamesEachAccessOfALineByItsSubscript) {
    const Cursor cursor = test::cursorAt(test::record({"reduce", {{1}, {128}}, {"int[128]"}}).trace, "add");
    std::vector<std::string> texts;
    for (const AccessId id : cursor.trace().accessesIn(cursor.span()))
        texts.push_back(subscriptOf(cursor.trace(), cursor.trace().accesses[id]).text);
    EXPECT_THAT(texts, testing::UnorderedElementsAre("sum[i + s]", "sum[i]", "sum[i]"));
}

}  // namespace
}  // namespace warpglass::trace
