#include <QPlainTextEdit>
#include <QTest>
#include <filesystem>

#include "app/fetch/nvcc_strip.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/scratch.hpp"
#include "tests/wheels/wheel_server.hpp"

namespace warpglass::test {
namespace {

class FetchingNvcc : public WindowFixture {
protected:
    void SetUp() override {
        open("launch");
        window().addStrip(new NvccStrip(
            window(), [release = server.addRelease(), destination = folder](const std::stop_token& stop) {
                return fetch::makeOffer(release, destination, 0, stop);
            }));
        EXPECT_FALSE(find<NvccStrip>().isVisible());
        ASSERT_TRUE(window().openFile(scratch.write("mine.cu", "__global__ void mine() {}\n").c_str()));
        ASSERT_TRUE(shows("can download it for you"));
    }
    bool shows(const std::string& words) const {
        return waitUntil([&] { return visibleText().find(words) != std::string::npos; });
    }
    bool dialogGoes() const {
        return waitUntil([this] {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            return window().findChild<FetchDialog*>() == nullptr;
        });
    }

    Scratch scratch;
    ScopedVariable noCompiler{"WARPGLASS_NVCC", "none"}, direct{"no_proxy", "*"};
    const std::string folder = scratch / "data/toolkit";
    WheelServer server;
};

TEST_F(FetchingNvcc, InstallsOnlyAfterTheLicenceIsAcceptedAndThenCompilesAgain) {
    server.manner = WheelServer::Manner::HangsUp;
    click("Get nvcc");
    ASSERT_TRUE(shows("is online"));
    server.manner = WheelServer::Manner::Proper;
    click("Try again");
    ASSERT_TRUE(shows("under NVIDIA's licence"));
    EXPECT_EQ(find<FetchDialog>().findChild<QPlainTextEdit*>()->toPlainText(), WheelServer::licence);
    QTest::keyClick(&find<FetchDialog>(), Qt::Key_Return);
    EXPECT_THAT(visibleText(), testing::HasSubstr("under NVIDIA's licence"));
    EXPECT_FALSE(std::filesystem::exists(folder));

    const ScopedVariable realCompiler("WARPGLASS_NVCC", "");
    click("Accept");
    ASSERT_TRUE(shows("nvcc is installed"));
    EXPECT_TRUE(std::filesystem::exists(folder + "/bin/nvcc"));
    EXPECT_TRUE(dialogGoes());
    EXPECT_TRUE(waitUntil([this] { return visibleText().find("fetch-nvcc") == std::string::npos; }));
}

TEST_F(FetchingNvcc, CancellingLeavesNothingAndOffersItAgain) {
    click("Get nvcc");
    ASSERT_TRUE(shows("under NVIDIA's licence"));
    server.manner = WheelServer::Manner::Stalls;
    click("Accept");
    ASSERT_TRUE(shows("Downloading nvcc:"));
    click("Cancel");
    ASSERT_TRUE(dialogGoes());
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "data"));
    EXPECT_TRUE(shows("can download it for you"));

    click("Not now");
    EXPECT_FALSE(compile::requireToolkit());
    QCoreApplication::processEvents();
    EXPECT_FALSE(find<NvccStrip>().isVisible());
}

}  // namespace
}  // namespace warpglass::test
