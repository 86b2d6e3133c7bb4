// Each file of tests/data/fuzz says in its first line how its run must end.
#include <filesystem>

#include <gmock/gmock.h>

#include "tests/fuzz/exercise.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass {
namespace {

TEST(FuzzCorpus, EachInputEndsAsItsFirstLineSays) {
    int inputs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::dataPath("fuzz"))) {
        const std::string name = entry.path().filename(), text = test::readData("fuzz/" + name);
        ASSERT_TRUE(text.starts_with("// ")) << name;
        fuzz::exerciseParser(text);
        EXPECT_THAT(fuzz::exerciseEmulator(text), testing::HasSubstr(text.substr(3, text.find('\n') - 3)))
            << name;
        ++inputs;
    }
    EXPECT_GT(inputs, 0);
}

}  // namespace
}  // namespace warpglass
