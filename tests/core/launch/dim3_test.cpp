#include "core/launch/dim3.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace warpglass {
namespace {

TEST(Dim3, ReadsEverySpelling) {
    EXPECT_EQ(parseDim3("256").value(), (Dim3{256, 1, 1}));
    EXPECT_EQ(parseDim3("3x2").value(), (Dim3{3, 2, 1}));
    EXPECT_EQ(parseDim3("3,2,4").value(), (Dim3{3, 2, 4}));
    EXPECT_EQ(parseDim3(" dim3( 3, 2 ) ").value(), (Dim3{3, 2, 1}));
    EXPECT_EQ(parseDim3("0x5").value(), (Dim3{0, 5, 1}));
}

TEST(Dim3, NamesWhatIsWrong) {
    using testing::HasSubstr;
    EXPECT_THAT(parseDim3("1x2x3x4").error().cause, HasSubstr("three axes"));
    EXPECT_THAT(parseDim3("-1").error().cause, HasSubstr("negative"));
    EXPECT_THAT(parseDim3("4294967296").error().cause, HasSubstr("at most"));
    EXPECT_THAT(parseDim3("3x").error().cause, HasSubstr("missing"));
    EXPECT_THAT(parseDim3("2.5").error().cause, HasSubstr("left over"));
}

RC_GTEST_PROP(Dim3, UnflattenUndoesFlatten, ()) {
    const auto axis = rc::gen::inRange(1U, 65536U);
    const Dim3 size{*axis, *axis, *axis};
    const auto flat = *rc::gen::inRange<std::uint64_t>(0, volume(size));
    RC_ASSERT(flatten(unflatten(flat, size), size) == flat);
}

}  // namespace
}  // namespace warpglass
