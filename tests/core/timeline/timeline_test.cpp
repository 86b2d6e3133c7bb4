#include <bitset>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/timeline/call_text.hpp"
#include "core/timeline/log.hpp"

namespace warpglass::timeline {
namespace {

using Bits = std::bitset<32>;

RangeSet rangesOf(Bits bits) {
    RangeSet ranges;
    for (std::uint64_t at = 0; at < bits.size(); ++at)
        if (bits[at]) ranges.append({at, at + 1});
    return ranges;
}

RC_GTEST_PROP(RangeSet, AgreesWithSetsOfBits, (std::uint32_t a, std::uint32_t b)) {
    RC_ASSERT(rangesOf(a).unitedWith(rangesOf(b)).ranges() == rangesOf(a | b).ranges());
    RC_ASSERT(rangesOf(a).firstCommon(rangesOf(b)).value_or(32) ==
              static_cast<std::uint64_t>(std::countr_zero(a & b)));
    RC_ASSERT(rangesOf(a).overlaps({8, 16}) == ((a & 0xff00) != 0));
}

TEST(CallText, NamesAnArgumentWithoutItsCasts) {
    const auto nameIn = [](std::string_view code, int index) {
        return argumentText(code, 1, "f", index).name;
    };
    EXPECT_EQ(nameIn("CHECK(f((void**)&d_a, n));", 0), "d_a");
    EXPECT_EQ(nameIn("f(g(1, 2),\n  reinterpret_cast<char*>(b) + 4);", 1), "b");
    EXPECT_EQ(nameIn("f(&a[i], v.data());", 0), "a");
    EXPECT_EQ(nameIn("f(&a[i], v.data());", 1), "v");
    EXPECT_EQ(nameIn("f(make<int>(8));", 0), "");
    EXPECT_EQ(nameIn("f(a); f(b);", 0), "");
    EXPECT_EQ(argumentText("f(&a);", 1, "f", 0).form, ArgumentText::Form::AddressOf);
    EXPECT_EQ(argumentText("f(a + 1);", 1, "f", 0).form, ArgumentText::Form::Other);
}

RC_GTEST_PROP(CallText, TakesANameOnlyFromTheSource, ()) {
    const auto code =
        "f(" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("fa&(),[]+; \n")));
    RC_ASSERT(code.find(argumentText(code, 1, "f", *rc::gen::inRange(0, 3)).name) != std::string::npos);
}

TEST(Log, RebuildsTheTimelineAndDatesItsFindings) {
    const emulator::Finding race{
        emulator::FindingKind::Race, emulator::Severity::Error, {"a.cu", 3}, "Oh.", SourceLine{"a.cu", 2}};
    Timeline timeline;
    for (const Record& record : {Record(Buffer{.name = "d_a"}), Record(Event{.buffer = 0}), Record(race),
                                 Record(Event{}), Record(race)})
        timeline::apply(decodeRecord(encode(record)).value(), timeline);
    const Timeline read = decodeTimeline(encode(timeline)).value();
    EXPECT_EQ(read.buffers.at(0).name, "d_a");
    EXPECT_EQ(read.events.size(), 2U);
    EXPECT_EQ(read.findings.all().at(0).count, 2U);
    EXPECT_EQ(read.findings.all().at(0).otherWhere, race.otherWhere);
    EXPECT_EQ(read.findingEvents, std::vector<std::uint32_t>{1});
}

TEST(Log, ANumberThatDoesNotFitBecomesTheNearestThatDoes) {
    const Timeline read =
        decodeTimeline(R"({"launches": [{"grid": [1e30, -1e30, 2.0], "counters": {"a": 2e19}}]})").value();
    EXPECT_EQ(read.launches.at(0).config.grid, (Dim3{UINT32_MAX, 0, 2}));
    EXPECT_EQ(read.launches.at(0).counters.at("a"), UINT64_MAX);
}

TEST(Log, RefusesACaptureThatIsCutShort) {
    const std::string bytes = encode(Capture{.arrays = {{.info = {.bytes = 3}, .bytes = {1, '\n', 3}}}});
    EXPECT_EQ(decodeCapture(bytes).value().arrays.at(0).bytes, (Bytes{1, '\n', 3}));
    EXPECT_FALSE(decodeCapture(bytes.substr(0, bytes.size() - 1)));
}

}  // namespace
}  // namespace warpglass::timeline
