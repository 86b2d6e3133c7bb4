#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Render : public testing::Test {
protected:
    /// The bytes of the picture, drawn with no compiler.
    std::string draw(std::vector<std::string> words, const std::string& name) const {
        words.insert(words.begin(), {"render", "--out", scratch / name});
        const auto ran = runWarpglass(words, {.environment = {{"WARPGLASS_NVCC", "none"}}});
        EXPECT_EQ(ran.status, 0) << ran.err;
        return readFile(scratch / name).value_or("");
    }

    std::string refusal(std::vector<std::string> words, const std::string& name = "out.png") const {
        words.insert(words.begin(), {"render", "--out", scratch / name});
        const auto ran = runWarpglass(words);
        EXPECT_EQ(ran.status, 2);
        EXPECT_FALSE(std::filesystem::exists(scratch / name));
        return ran.err;
    }

    static int count(const std::string& bytes, const std::string& part) {
        int found = 0;
        for (auto at = bytes.find(part); at != std::string::npos; at = bytes.find(part, at + 1)) ++found;
        return found;
    }

    Scratch scratch;
    const std::string scene = dataPath("formats/format-1.warpglass"),
                      deck = dataPath("formats/format-1.warpdeck");
};

TEST_F(Render, APngHasTheSizeThatWasAskedFor) {
    const std::string png = draw({scene, "--size", "1024x768", "--theme", "dark"}, "é x.png");
    EXPECT_THAT(png, StartsWith("\x89PNG"));
    EXPECT_EQ(png.substr(16, 8), std::string("\0\0\4\0\0\0\3\0", 8));
}

TEST_F(Render, AnSvgOfASceneOfFormatOneIsShapesAndText) {
    const std::string svg = draw({scene}, "out.svg");
    EXPECT_THAT(svg, HasSubstr("// a &lt; b &amp; c</text>"));
    EXPECT_THAT(svg, HasSubstr(">Warps of block 0</text>"));
    EXPECT_THAT(svg, Not(HasSubstr("<image")));
    EXPECT_GT(count(svg, "<path"), 32);
}

TEST_F(Render, AGifHasAFrameForEachStep) {
    const std::string plate =
        scratch.write("plate.warpglass", R"({"format": 1, "page": "heat", "steps": 0})");
    for (const std::string& file : {scene, plate}) {
        const std::string gif = draw({file, "--frames", "3", "--view", "1"}, "out.gif");
        EXPECT_THAT(gif, StartsWith("GIF89a"));
        EXPECT_EQ(count(gif, std::string("\0\x21\xf9\4", 4)), 3) << file;
    }
}

TEST_F(Render, ALessonIsDrawnRevealed) {
    EXPECT_THAT(draw({"--lesson", "bounds-guard"}, "out.svg"),
                HasSubstr("The last thread of the last block"));
}

TEST_F(Render, AnswersComeOnlyWhenAskedFor) {
    EXPECT_THAT(draw({deck}, "out.svg"), Not(HasSubstr("The last thread.")));
    EXPECT_THAT(draw({deck, "--answers"}, "out.svg"), HasSubstr("The last thread."));
    EXPECT_EQ(count(draw({deck}, "out.pdf"), "/Subtype /Image"), 2);
    EXPECT_EQ(count(draw({deck, "--answers"}, "out.pdf"), "/Subtype /Image"), 3);
}

TEST_F(Render, SaysWhatIsWrongAndLeavesTheFileAlone) {
    const std::string newer = R"({"format": 2, "page": "launch", "slides": []})";
    for (const std::string suffix : {".warpglass", ".warpdeck"}) {
        EXPECT_THAT(refusal({scratch.write("new" + suffix, newer)}), HasSubstr("newer Warpglass"));
        EXPECT_EQ(readFile(scratch / ("new" + suffix)).value(), newer);
        EXPECT_THAT(refusal({scratch.write("cut" + suffix, "{\"format\": 1,\n\"pa")}), HasSubstr("damaged"));
    }
    EXPECT_THAT(refusal({}), HasSubstr("Name one thing"));
    EXPECT_THAT(refusal({scene}, "out.bmp"), HasSubstr(".png, .svg"));
    EXPECT_THAT(refusal({scene, "--size", "99999x720"}), HasSubstr("8192"));
    EXPECT_THAT(refusal({deck, "--slide", "0"}), HasSubstr("from 1 to 2"));
    EXPECT_THAT(refusal({"--deck", "nope"}), HasSubstr("heat, memory, threads"));
}

}  // namespace
}  // namespace warpglass::test
