// Runs the window under seeded random clicks and keys. docs/performance.md describes the method.
#include <QApplication>
#include <QClipboard>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <csignal>

#include <fmt/core.h>
#include <unistd.h>

#include "app/pages/page_list.hpp"
#include "tests/soak/memory_log.hpp"
#include "tests/soak/monkey.hpp"

namespace warpglass::stress {
namespace {

constexpr int pauseMs = 5, secondsUntilHung = 120;
constexpr qint64 minuteMs = 60'000, slowPictureMs = 10'000;

class Soak {
public:
    /// It ends after `minutes` or `gestures`, whichever comes first.
    Soak(WholeWindow& whole, Monkey& monkey, double minutes, int gestures)
        : whole_(whole), monkey_(monkey), minutes_(minutes), mostGestures_(gestures) {}

    bool run() {
        clock_.start();
        tickSoon();
        loop_.exec();
        fmt::print("{} gestures, and no crash. The window was never busy for more than {:.1f} s.\n",
                   gestures_, static_cast<double>(longestPauseMs_) / 1000);
        return memory_.judge();
    }

private:
    double minutes() const { return static_cast<double>(clock_.elapsed()) / minuteMs; }

    // A timer does not fire again while its own gesture waits in a menu or a dialog, so each tick has a new
    // one.
    void tickSoon() {
        QTimer::singleShot(pauseMs, &loop_, [this] { tick(); });
    }

    void tick() {
        tickSoon();
        const int level = QThread::currentThread()->loopLevel();
        if (level <= busyLevel_) return;
        alarm(secondsUntilHung);
        longestPauseMs_ = std::max(longestPauseMs_, clock_.elapsed() - lastTickMs_);
        lastTickMs_ = clock_.elapsed();
        const bool isOver = minutes() >= minutes_ || gestures_ >= mostGestures_;
        const int before = std::exchange(busyLevel_, level);
        if (!isOver && clock_.elapsed() < nextRestMs_) {
            ++gestures_;
            monkey_.act();
        } else if (!closeAnother() && level == 1) {
            rest();
            if (isOver) return loop_.quit();
        }
        busyLevel_ = before;
    }

    bool closeAnother() const {
        whole_.menus.presenter().stop();
        QWidget* other = QApplication::activePopupWidget();
        if (other == nullptr) other = QApplication::activeModalWidget();
        for (QWidget* top : QApplication::topLevelWidgets())
            if (other == nullptr && top->isVisible() && top != &whole_.window) other = top;
        if (other != nullptr) other->close();
        return other != nullptr;
    }

    /// What a page shows takes memory rightly, so it is measured with each page back at its first picture.
    void rest() {
        whole_.window.showNormal();
        whole_.window.resize(1280, 720);
        if (theme().scale != 1) applyTheme(makeTheme(theme().mode, 1));
        QApplication::clipboard()->clear();
        for (const PageEntry& page : allPages()) {
            const qint64 startMs = clock_.elapsed();
            whole_.window.openScene({{"page", page.id}}).value();
            alarm(2 * secondsUntilHung);
            if (!whole_.waitForPicture(secondsUntilHung * 1000))
                qFatal("The page %s draws no picture any more. It says: %s", qPrintable(page.id),
                       qPrintable(whole_.window.currentPage()->status().text));
            if (const qint64 tookMs = clock_.elapsed() - startMs; tookMs > slowPictureMs)
                fmt::print("The page {} took {} s over its first picture.\n", qPrintable(page.id),
                           tookMs / 1000);
        }
        QTest::qWait(200);
        monkey_.tidy();
        memory_.add(minutes(), gestures_);
        lastTickMs_ = clock_.elapsed();
        nextRestMs_ = (lastTickMs_ / minuteMs + 1) * minuteMs;
    }

    WholeWindow& whole_;
    Monkey& monkey_;
    double minutes_;
    int mostGestures_, gestures_ = 0;
    int busyLevel_ = 0;  ///< How many event loops were running when the gesture in hand began.
    qint64 nextRestMs_ = minuteMs, lastTickMs_ = 0, longestPauseMs_ = 0;
    QElapsedTimer clock_;
    QEventLoop loop_;
    MemoryLog memory_;
};

bool soak(const QCommandLineParser& options) {
    const std::uint32_t seed = options.value("seed").toUInt();
    const Sandbox sandbox(options.value("nvcc").toStdString(), seed % 2 == 0);
    QSettings settings;
    bool isFlat = false;
    {
        WholeWindow whole(&settings, options.value("program"));
        Monkey monkey(whole, sandbox.folder(), seed, options.isSet("tell"));
        isFlat =
            Soak(whole, monkey, options.value("minutes").toDouble(), options.value("gestures").toInt()).run();
        whole.window.close();
    }
    // Whatever was left in the settings must not spoil the next start.
    WholeWindow next(&settings);
    for (const PageEntry& page : allPages()) next.window.openPage(page.id).value();
    return isFlat;
}

}  // namespace
}  // namespace warpglass::stress

int main(int argc, char** argv) {
    QCommandLineParser options;
    options.addOptions({{"minutes", "How long to run", "N", "30"},
                        {"gestures", "Stop after this many", "N", "2000000000"},
                        {"seed", "With an even one, there is a second screen", "N", "1"},
                        {"nvcc", "The compiler for edited kernels", "PATH"},
                        {"program", "The warpglass that draws GIFs and handouts", "PATH"},
                        {"tell", "Print each gesture"}});
    if (!options.parse(QStringList(argv, argv + argc)) || !options.positionalArguments().isEmpty()) {
        fmt::print(
            stderr,
            "Usage: soak [--minutes N] [--gestures N] [--seed N] [--nvcc PATH] [--program PATH] [--tell]\n");
        return 2;
    }
    // Under the sanitizer, this shows where the window hangs.
    std::signal(SIGALRM, [](int) { std::abort(); });
    return warpglass::stress::soak(options) ? 0 : 1;
}
