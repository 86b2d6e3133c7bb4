#include "engine/fetch/installation.hpp"

#include <algorithm>
#include <filesystem>

#include <gmock/gmock.h>

#include "core/platform/fetching.hpp"
#include "engine/fetch/download.hpp"
#include "tests/support/scratch.hpp"
#include "tests/wheels/wheel_server.hpp"

namespace warpglass::fetch {
namespace {

namespace fs = std::filesystem;
using Manner = test::WheelServer::Manner;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class NvccInstallation : public testing::Test {
protected:
    Result<compile::Toolkit> installFrom(const Release& from) {
        return install({.release = from, .folder = folder},
                       [this](double share) { shares.push_back(share); });
    }
    std::string whyNot(const Release& from) {
        const auto toolkit = installFrom(from);
        return toolkit ? "It was installed." : toolkit.error().text();
    }
    /// The names of all that lies where the toolkit goes.
    std::vector<std::string> traces() const {
        std::vector<std::string> names;
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(fs::path(folder).parent_path(), ignored))
            names.push_back(entry.path().filename());
        return names;
    }

    test::Scratch scratch;
    test::ScopedVariable data{"XDG_DATA_HOME", scratch / "my data"}, direct{"no_proxy", "*"};
    const std::string folder = platform::fetchedToolkitFolder();
    test::WheelServer server;
    Release release = server.addRelease();
    std::vector<double> shares;
};

TEST_F(NvccInstallation, AnOfferHasTheLicenceAndInstallsNothing) {
    const Offer offer = makeOffer(release, folder, 12040).value();
    EXPECT_EQ(offer.licence, test::WheelServer::licence);
    EXPECT_THAT(offer.summary,
                testing::AllOf(HasSubstr("nvcc 13.0.1"), HasSubstr(folder), HasSubstr("up to 12.4")));
    EXPECT_EQ(server.sentBytes, release.wheels.front().bytes);
    EXPECT_THAT(traces(), IsEmpty());
}

TEST_F(NvccInstallation, IsFoundAfterwardsWithNoSetting) {
    ASSERT_EQ(whyNot(release), "It was installed.");
    const test::ScopedVariable notChosen("WARPGLASS_NVCC", "");
    EXPECT_EQ(compile::findToolkit().value().version, "13.0.1");
    EXPECT_EQ(readFile(folder + "/lib64/libcudart.so"), "runtime");
    EXPECT_EQ(readFile(folder + "/licences/nvcc.txt"), test::WheelServer::licence);
    EXPECT_THAT(traces(), ElementsAre("toolkit"));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
}

TEST_F(NvccInstallation, DownloadsOnlyTheHeadersOfALibrary) {
    ASSERT_TRUE(installFrom(release));
    EXPECT_EQ(readFile(folder + "/include/cublas.h"), "// BLAS");
    EXPECT_FALSE(fs::exists(folder + "/lib/libcublas.so.13"));
    EXPECT_LT(server.sentBytes, test::WheelServer::libraryBytes);
}

TEST_F(NvccInstallation, CopesWithAServerThatIgnoresRanges) {
    server.manner = Manner::IgnoresRanges;
    ASSERT_EQ(whyNot(release), "It was installed.");
    EXPECT_EQ(readFile(folder + "/include/cublas.h"), "// BLAS");
}

TEST_F(NvccInstallation, TakesWheelsFromAFolder) {
    const std::string copies = scratch / "week #1 of 100%";
    fs::create_directory(copies);
    for (const Wheel& wheel : release.wheels)
        ASSERT_TRUE(download(wheel, copies + "/" + wheel.fileName(), {}, {}));
    server.manner = Manner::HangsUp;
    EXPECT_THAT(whyNot(takenFromFolder(release, scratch.path())),
                HasSubstr("crt-1-any.whl is not in that folder"));
    EXPECT_EQ(whyNot(takenFromFolder(release, copies)), "It was installed.");
}

TEST_F(NvccInstallation, AFailedDownloadNamesItsCauseAndLeavesNothing) {
    for (const auto& [manner, words] : {std::pair{Manner::DamagesAByte, "its checksum differs"},
                                        {Manner::BreaksOff, "is online"},
                                        {Manner::HangsUp, "is online"},
                                        {Manner::HasNoSuchFile, "404"}}) {
        server.manner = manner;
        EXPECT_THAT(whyNot(release), HasSubstr(words));
        EXPECT_THAT(traces(), IsEmpty());
    }
}

TEST_F(NvccInstallation, AnNvccThatCannotCompileDoesNotReplaceTheOneBefore) {
    ASSERT_TRUE(installFrom(release));
    const std::string before = readFile(folder + "/bin/nvcc").value();
    EXPECT_THAT(whyNot(server.addRelease("echo 'unsupported GNU version' >&2; exit 1")),
                HasSubstr("unsupported GNU version"));
    EXPECT_EQ(readFile(folder + "/bin/nvcc"), before);
    ASSERT_TRUE(installFrom(server.addRelease("true")));
    EXPECT_NE(readFile(folder + "/bin/nvcc"), before);
    EXPECT_THAT(traces(), ElementsAre("toolkit"));
}

TEST_F(NvccInstallation, CanBeCancelledWhileTheServerIsSilent) {
    server.manner = Manner::Stalls;
    std::stop_source stop;
    const auto stopOnceBegun = [&stop](double share) {
        if (share > 0) stop.request_stop();
    };
    const auto toolkit = install({.release = release, .folder = folder}, stopOnceBegun, stop.get_token());
    EXPECT_THAT(toolkit.error().cause, HasSubstr("cancelled"));
    EXPECT_THAT(traces(), IsEmpty());
}

TEST_F(NvccInstallation, RemovesWhatAKilledFetchLeftLongAgo) {
    for (const std::string name : {"old/unfinished-toolkit", "young/unfinished-toolkit", "work/drafts"})
        scratch.write("my data/Warpglass/" + name + "/file", "");
    for (const std::string name : {"old", "work"})
        fs::last_write_time(scratch / ("my data/Warpglass/" + name),
                            fs::file_time_type::clock::now() - std::chrono::hours(48));
    ASSERT_TRUE(installFrom(release));
    EXPECT_THAT(traces(), testing::UnorderedElementsAre("toolkit", "work", "young"));
}

TEST_F(NvccInstallation, RefusesAFileThatWouldLandOutside) {
    release.wheels.push_back(server.addWheel("stray", {{"../../stray", "text"}}));
    EXPECT_THAT(whyNot(release), HasSubstr("outside the toolkit"));
    EXPECT_THAT(traces(), IsEmpty());
}

TEST_F(NvccInstallation, RefusesAFolderInWhichNvccCouldNotWork) {
    EXPECT_THAT(makeOffer(release, scratch / "a$b", 0).error().cause, HasSubstr("has a $ in it"));
    EXPECT_THAT(makeOffer(release, "", 0).error().cause, HasSubstr("no home folder"));
}

}  // namespace
}  // namespace warpglass::fetch
