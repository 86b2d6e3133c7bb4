#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"

namespace warpglass::test {
namespace {

TEST(FetchNvccCommand, RefusesAFileThatIsNotNvidiasBeforeItAsksAnything) {
    const Scratch scratch;
    const ScopedVariable data("XDG_DATA_HOME", scratch / "data");
    const auto listed = runWarpglass({"fetch-nvcc", "--list"});
    ASSERT_EQ(listed.status, 0) << listed.err;
    const std::string address = listed.out.substr(0, listed.out.find('\n'));
    scratch.write(address.substr(address.rfind('/') + 1), "This is no wheel.");

    const auto refused = runWarpglass({"fetch-nvcc", "--from", scratch.path()}, {.input = "yes\n"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_THAT(refused.err, testing::HasSubstr("its checksum differs"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "data"));
}

TEST(FetchNvccCommand, SaysWhatToInstallWhereThereIsNoHostCompiler) {
    const Scratch empty;
    const auto result = runWarpglass({"fetch-nvcc", "--accept-licence", "--from", empty.path()},
                                     {.environment = {{"PATH", empty.path()}, {"NVCC_CCBIN", ""}}});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::HasSubstr("install g++"));
}

}  // namespace
}  // namespace warpglass::test
