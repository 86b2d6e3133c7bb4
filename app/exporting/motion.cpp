#include "app/exporting/motion.hpp"

#include <QAction>
#include <algorithm>

#include "app/exporting/gif.hpp"
#include "app/exporting/pictures.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"
#include "app/window/state_values.hpp"
#include "core/base/say.hpp"

namespace warpglass::exporting {
namespace {

constexpr int plateFrameMs = 80, stepFrameMs = 700;

bool stepThroughRun(Page& page, Way way) {
    const QKeySequence key = way == Way::Forward ? QKeySequence(Qt::Key_F10) : Qt::SHIFT | Qt::Key_F10;
    const QJsonObject before = page.state();
    for (QAction* action : page.findChildren<QAction*>())
        if (action->shortcut() == key) action->trigger();
    return page.state() != before;
}

bool stepThroughThreads(Page& page, Way way) {
    const QJsonObject state = page.state();
    const std::uint64_t perBlock = volume(readDims(state["block"], {}));
    std::uint64_t block = readCount(state["selectedBlock"], 0),
                  thread = readCount(state["selectedThread"], 0);
    thread += static_cast<std::uint64_t>(way);
    if (thread >= perBlock) {
        block += static_cast<std::uint64_t>(way);
        thread = way == Way::Forward ? 0 : perBlock - 1;
    }
    if (block >= volume(readDims(state["grid"], {}))) return false;
    page.setState(
        {{"selectedBlock", QString::number(block)}, {"selectedThread", static_cast<qint64>(thread)}});
    return true;
}

bool stepThroughTime(Page& page, Way way) {
    const QJsonObject facts = page.facts();
    const qint64 now = facts["steps"].toInteger(), size = facts["size"].toInteger();
    const bool hasEnded =
        facts["stopped"].toBool() || facts["converged"].toBool() || facts["stalled"].toBool();
    if (way == Way::Forward ? hasEnded : now == 0) return false;
    // Heat spreads in a time that grows with the square of the size. The cap keeps a large plate quick.
    const qint64 stride = facts["backend"] == "emulator" ? 4 : std::clamp<qint64>(size * size / 300, 1, 1000);
    QJsonObject scene = page.saveScene();
    scene["steps"] = std::max<qint64>(0, now + static_cast<int>(way) * stride);
    scene["playing"] = false;
    if (way == Way::Back) scene.remove("snapshots");
    return page.openScene(scene).has_value();
}

}  // namespace

bool stepPage(MainWindow& window, Way way) {
    if (!canAnimate(window)) return false;
    const QString id = window.currentPageId();
    const auto step = id == "heat" ? stepThroughTime : id == "launch" ? stepThroughThreads : stepThroughRun;
    return step(*window.currentPage(), way);
}

bool canAnimate(const MainWindow& window) {
    return QStringList{"launch", "step", "program", "heat"}.contains(window.currentPageId());
}

Result<std::string> animatePage(MainWindow& window, int mostFrames, const std::function<QImage()>& grab) {
    if (!canAnimate(window))
        return fail(say("This page has no steps to animate."), say("Save it as .png or .svg instead."));
    const int frameMs = window.currentPageId() == "heat" ? plateFrameMs : stepFrameMs;
    GifEncoder gif;
    bool hasRewound = false;
    for (int frames = 0; frames < mostFrames; ++frames) {
        if (const auto drawn = waitForPicture(window); !drawn) return fail(drawn.error());
        const QImage frame = grab();
        const bool goesOn = frames + 1 < mostFrames && stepPage(window, Way::Forward);
        if (!goesOn && frames == 0 && mostFrames > 1 && !std::exchange(hasRewound, true)) {
            QJsonObject start = window.currentScene();
            for (const char* key : {"snapshots", "span", "selectedBlock", "selectedThread"})
                start.remove(key);
            start["step"] = start["steps"] = 0;
            if (const auto opened = window.openScene(start); !opened) return fail(opened.error());
            --frames;
            continue;
        }
        gif.add(frame, goesOn ? frameMs : 2 * stepFrameMs);
        if (!goesOn) break;
    }
    return gif.finish();
}

}  // namespace warpglass::exporting
