#include "app/pages/course/lesson_check.hpp"

#include "app/course/claims.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"

namespace warpglass::course {
namespace {

LessonReport checkRun(const Lesson& lesson, const Stop& stop, const QJsonObject& facts) {
    const QJsonObject& claims = showingAt(lesson, stop).claims;
    if (facts.contains("error") && !claims.contains("error")) return {0, {facts["error"].toString()}};
    LessonReport report{static_cast<int>(claims.size()), brokenClaims(claims, facts)};
    const std::optional<Prediction>& prediction = lesson.steps[stop.step].prediction;
    if (prediction && stop.isRevealed && stop.variant.isEmpty()) {
        ++report.claims;
        report.problems << brokenAnswer(*prediction, facts);
    }
    return report;
}

}  // namespace

QString nameOf(const Stop& stop) {
    const QString part =
        !stop.variant.isEmpty() ? '-' + stop.variant : QString(stop.isRevealed ? "-revealed" : "");
    return QString::number(stop.step + 1) + part;
}

LessonReport checkLesson(MainWindow& window, CoursePage& page, const Lesson& lesson,
                         const std::function<void(const Stop&)>& visit) {
    LessonReport report;
    const Result<void> started = page.openLesson(lesson.id);
    for (const Stop& stop : stopsOf(lesson)) {
        const bool isOnShow = stop == Stop{} && page.panel().stop() == stop;
        const auto shown =
            (isOnShow ? started : page.panel().goTo(stop)).and_then([&] { return waitForPicture(window); });
        const LessonReport part = shown ? checkRun(lesson, stop, window.currentPage()->facts())
                                        : LessonReport{0, {QString::fromStdString(shown.error().text())}};
        report.claims += part.claims;
        for (const QString& problem : part.problems)
            report.problems << CoursePage::tr("step %1: %2").arg(nameOf(stop), problem);
        if (shown && visit) visit(stop);
    }
    return report;
}

}  // namespace warpglass::course
