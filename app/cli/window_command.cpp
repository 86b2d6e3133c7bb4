#include "app/cli/window_command.hpp"

#include <QApplication>
#include <QScreen>
#include <QSettings>

#include "app/fetch/nvcc_strip.hpp"
#include "app/graphics/graphics.hpp"
#include "app/jobs/job.hpp"
#include "app/language/language.hpp"
#include "app/menus/menus.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/page_list.hpp"
#include "app/pages/program/program_page.hpp"
#include "app/scene/step_request.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"
#include "core/base/files.hpp"
#include "core/base/say.hpp"
#include "core/platform/places.hpp"
#include "engine/program/captured_launch.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::cli {
namespace {

constexpr std::uint32_t largestSide = 8192;

bool fitsItsScreen(const QWidget& window) {
    // The desktop does not tell of it until the window is shown.
    constexpr int titleBarHeight = 20;
    const QSize room = window.screen()->availableSize();
    return window.isFullScreen() ||
           (window.width() <= room.width() && window.height() + titleBarHeight <= room.height());
}

class WindowCommand final : public Command {
public:
    std::string name() const override { return ""; }
    std::string summary() const override { return "Open the window."; }

    std::vector<Option> options() override {
        return {
            listOption("files", "FILE", files_,
                       "A file, a folder or a link to open in the window, or the sources of one program"),
            countOption("--finding", "N", finding_,
                        "In a launch that a program has saved: the finding to go to"),
            textOption("--page", "NAME", page_, "The page to open"),
            textOption("--lesson", "ID", lesson_, "The lesson to open"),
            textOption("--lessons", "FOLDER", lessons_, "Your own folder of lessons, to add to the course"),
            textOption("--deck", "NAME", deck_,
                       "A built-in deck to open: threads, memory, heat, or week-1 to week-14"),
            flagOption("--present", present_, "Start in presenter mode"),
            choiceOption("--theme", {"light", "dark"}, theme_, "The window's colours"),
            dimsOption("--window-size", size_, "The window's size, such as 1920x1080"),
            textOption("--screenshot", "F.png", screenshot_, "Save the page's first full picture, and exit")};
    }

    Result<ExitStatus> run() override {
        if (size_ && (size_->x > largestSide || size_->y > largestSide || size_->y < 2 || size_->z != 1))
            return fail("--window-size takes a width and a height of at most 8192.",
                        "Write it as 1920x1080.");
        if (!files_.empty()) file_ = files_.front();
        const bool interactive = screenshot_.empty();
        const auto application =
            startApplication(interactive ? DisplayNeed::Required : DisplayNeed::Optional);
        if (!application) return fail(application.error());
        const Translation language;

        // A screenshot depends on its command line alone, and leaves the user's settings as they are.
        QSettings settings;
        MainWindow window(allPages(), interactive ? &settings : nullptr);
        menus::Menus menus(window, QString::fromStdString(platform::ownExecutablePath()));
        if (interactive) offerToFetchNvcc(window);
        if (const auto ready = setUp(window, menus); !ready) return fail(ready.error());
        const QSize size = window.size();
        interactive && !size_ && !fitsItsScreen(window) ? window.showMaximized() : window.show();
        if (present_) menus.present();
        if (present_ && !interactive) {
            window.showNormal();
            window.resize(size);
        }
        if (interactive) {
            // Starting CUDA can take a second, which the window does not wait for.
            Job<bool> startingCuda;
            startingCuda.start([](const JobContext&) { return gpu::detectGpu().ready(); },
                               [&window](bool) { window.setTier(tierLabel(probeGraphics())); });
            return static_cast<ExitStatus>(QApplication::exec());
        }
        return waitForPicture(window)
            .and_then([&] { return saveScreenshot(window, QString::fromStdString(screenshot_)); })
            .map([] { return ExitStatus::Fine; });
    }

private:
    Result<Page*> setUp(MainWindow& window, menus::Menus& menus) const {
        if (!theme_.empty())
            applyTheme(makeTheme(theme_ == "dark" ? ThemeMode::Dark : ThemeMode::Light, theme().scale));
        if (size_) window.resize(static_cast<int>(size_->x), static_cast<int>(size_->y));
        if (looksLikeLink(file_.c_str()))
            return parseLink(file_.c_str())
                .and_then([&](const LinkTarget& link) { return menus.follow(link); })
                .map([&] { return window.currentPage(); });
        if (hasExtension(file_, timeline::savedLaunchSuffix)) return openSavedLaunch(window);
        if (files_.size() > 1)
            return window.openPage("program").and_then([this](Page* page) {
                QStringList paths;
                for (const std::string& file : files_) paths << QString::fromStdString(file);
                return static_cast<ProgramPage*>(page)->openFiles(paths).map([page] { return page; });
            });
        if (!deck_.empty()) return menus.openDeck(deck_.c_str());
        if (!lesson_.empty() || !lessons_.empty()) {
            if (const auto opened = openCourse(window); !opened) return fail(opened.error());
            if (file_.empty() && page_.empty()) return window.currentPage();
        }
        if (file_.empty() && page_.empty()) {
            menus.resumeDeck();
            return course::CoursePage::resumeIn(window);
        }
        if (!page_.empty()) {
            auto page = window.openPage(QString::fromStdString(page_));
            if (!page || file_.empty()) return page;
        }
        return window.openFile(QString::fromStdString(file_), QString::fromStdString(page_));
    }

    Result<Page*> openSavedLaunch(MainWindow& window) const {
        const auto saved =
            readFile(file_, 2 * timeline::mostCapturedBytes).and_then(timeline::decodeSavedLaunch);
        if (!saved) return fail(saved.error().cause, "Run the program again, and it saves the launch anew.");
        if (finding_.value_or(1) - 1 >= saved->findings.size())
            return fail("--finding: this launch has no such finding.");
        auto setup = program::setupOfLaunch(*saved);
        if (!setup) return fail(setup.error());
        const emulator::Finding& finding = saved->findings[finding_.value_or(1) - 1];
        const emulator::ThreadId thread = finding.thread.value_or(emulator::ThreadId{});
        setup->blocks = {thread.block};
        if (finding.otherThread && finding.otherThread->block != thread.block)
            setup->blocks.push_back(finding.otherThread->block);
        StepRequest request;
        request.setup = std::move(*setup);
        request.position.block = thread.block;
        request.position.thread = thread.thread;
        request.position.landmark = StepPosition::Landmark::Finding;
        request.position.findingLine = finding.where.line;
        if (saved->hasLaterData)
            request.note =
                say("The data were too large to copy before the launch, so these are the ones that it left.");
        return window.openPage("step").map([&](Page* page) {
            page->showScene([&] { return page->take(request), Result<void>(); });
            return page;
        });
    }

    Result<void> openCourse(MainWindow& window) const {
        return course::CoursePage::openIn(window).and_then([&](course::CoursePage* page) {
            const auto used = lessons_.empty() ? Result<void>() : page->useFolder(lessons_.c_str());
            return !used || lesson_.empty() ? used : page->openLesson(lesson_.c_str());
        });
    }

    std::vector<std::string> files_;
    std::string file_, page_, lesson_, lessons_, deck_, theme_, screenshot_;
    bool present_ = false;
    std::optional<Dim3> size_;
    std::optional<std::uint64_t> finding_;
};

}  // namespace

std::unique_ptr<Command> makeWindowCommand() {
    return std::make_unique<WindowCommand>();
}

}  // namespace warpglass::cli
