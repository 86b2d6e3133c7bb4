#include "engine/fetch/choice.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace warpglass::fetch {
namespace {

using testing::HasSubstr;

std::string chosenFor(HostCompiler host) {
    const auto release = chooseRelease(knownReleases(), host);
    return release ? release->version.substr(0, 4) : release.error().text();
}

TEST(NvccChoice, TakesTheOldestReleaseThatAcceptsTheCompilerAndItsHeaders) {
    EXPECT_EQ(chosenFor({.gcc = 12, .glibcMinor = 36}), "13.0");
    EXPECT_EQ(chosenFor({.gcc = 14, .glibcMinor = 41}), "13.0");
    EXPECT_EQ(chosenFor({.gcc = 15, .glibcMinor = 42}), "13.2");
    EXPECT_EQ(chosenFor({.gcc = 16, .glibcMinor = 43}), "13.4");
    EXPECT_THAT(chosenFor({.gcc = 40, .glibcMinor = 50}), HasSubstr("GCC 40"));
}

TEST(NvccChoice, WarnsOnlyOfADriverThatIsOlderThanTheRelease) {
    const Release release{.version = "13.2.86"};
    EXPECT_THAT(driverWarning(release, 12040), HasSubstr("up to 12.4"));
    EXPECT_THAT(driverWarning(release, 13000), HasSubstr("up to 13.0"));
    EXPECT_EQ(driverWarning(release, 13020), "");
    EXPECT_EQ(driverWarning(release, 0), "");
}

TEST(NvccChoice, AsksTheCompilerThatNvccWouldUse) {
    const test::Scratch scratch;
    const std::string compiler =
        scratch.write("g++", "#!/bin/sh\nexec sed 's/__GNUC__/9/; s/__GLIBC_MINOR__/31/'\n");
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    for (const std::string& named : {compiler, scratch.path()}) {
        const test::ScopedVariable chosen("NVCC_CCBIN", named);
        const HostCompiler host = examineHostCompiler().value();
        EXPECT_EQ(host.gcc, 9);
        EXPECT_EQ(host.glibcMinor, 31);
    }
}

TEST(NvccChoice, SaysHowToGetACompiler) {
    const test::Scratch scratch;
    const test::ScopedVariable path("PATH", scratch.path()), chosen("NVCC_CCBIN", "");
    EXPECT_THAT(examineHostCompiler().error().text(), HasSubstr("sudo apt install g++"));
}

TEST(NvccChoice, EveryKnownWheelIsNvidiasAndHasAChecksum) {
    for (const Release& release : knownReleases()) {
        EXPECT_LT(release.wheels.front().bytes, 1'000'000) << "It is downloaded before the user has agreed.";
        for (const Wheel& wheel : release.wheels) {
            EXPECT_THAT(wheel.url, testing::MatchesRegex("https://.*/nvidia_[^/]*\\.whl"));
            EXPECT_THAT(wheel.sha256, testing::MatchesRegex("[0-9a-f]{64}"));
            EXPECT_LT(wheel.leftOut.end, wheel.bytes);
        }
    }
}

}  // namespace
}  // namespace warpglass::fetch
