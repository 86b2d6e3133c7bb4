#include "app/cli/lessons_command.hpp"

#include <QApplication>
#include <QDir>
#include <QJsonDocument>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/json_output.hpp"
#include "app/course/course_reader.hpp"
#include "app/course/guessing.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/course/lesson_check.hpp"
#include "app/pages/page_list.hpp"
#include "app/window/application.hpp"
#include "app/window/main_window.hpp"
#include "core/base/files.hpp"

namespace warpglass::cli {
namespace {

Json lessonRow(const course::Lesson& lesson) {
    return {{"id", lesson.id.toStdString()},           {"title", lesson.title.toStdString()},
            {"chapter", lesson.chapter.toStdString()}, {"page", lesson.page.toStdString()},
            {"summary", lesson.summary.toStdString()}, {"steps", lesson.steps.size()},
            {"short_path", lesson.isOnShortPath}};
}

class LessonsCommand final : public Command {
public:
    std::string name() const override { return "lessons"; }
    std::string summary() const override {
        return "List the lessons, or check their claims against real runs.";
    }

    std::vector<Option> options() override {
        return {
            listOption("ids", "ID", ids_, "Only these lessons"),
            textOption("--lessons", "FOLDER", folder_, "Your own folder of lessons, in place of the course"),
            flagOption("--check", check_, "Run each lesson, and compare what it claims with what happens"),
            textOption("--keep", "FOLDER", keep_, "With --check: save each screen, and the facts of its run"),
            flagOption("--json", json_, "Print JSON")};
    }

    Result<ExitStatus> run() override {
        if (!keep_.empty() && !check_) return fail("--keep goes with --check.");
        const auto all = course::readCourse(folder_.c_str());
        if (!all) return fail(all.error());
        std::vector<course::Lesson> chosen;
        for (const std::string& id : ids_) {
            const course::Lesson* lesson = all->findLesson(id.c_str());
            if (lesson == nullptr) return fail(course::unknownLesson(*all, id.c_str()));
            chosen.push_back(*lesson);
        }
        for (const course::Lesson& lesson : all->lessons)
            if (ids_.empty() && (folder_.empty() || !lesson.isBuiltIn)) chosen.push_back(lesson);
        return check_ ? check(chosen) : list(chosen);
    }

private:
    ExitStatus list(const std::vector<course::Lesson>& lessons) const {
        Json rows = Json::array();
        QString chapter;
        for (const course::Lesson& lesson : lessons) {
            rows.push_back(lessonRow(lesson));
            if (json_) continue;
            if (std::exchange(chapter, lesson.chapter) != lesson.chapter)
                fmt::print("{}\n", chapter.toStdString());
            fmt::print("  {:<20} {:<8} {}{}\n", lesson.id.toStdString(), lesson.page.toStdString(),
                       lesson.title.toStdString(), lesson.isOnShortPath ? " (short path)" : "");
        }
        if (json_) printJson({{"lessons", rows}});
        return ExitStatus::Fine;
    }

    Result<ExitStatus> check(const std::vector<course::Lesson>& lessons) {
        if (!keep_.empty() && !QDir().mkpath(keep_.c_str()))
            return fail(fmt::format("The folder {} cannot be made.", keep_));
        const auto application = startApplication(DisplayNeed::None);
        if (!application) return fail(application.error());
        MainWindow window(allPages());
        const auto page = course::CoursePage::openIn(window);
        const auto ready =
            page.and_then([&](course::CoursePage* found) { return found->useFolder(folder_.c_str()); });
        if (!ready) return fail(ready.error());
        window.showNormal();

        Json rows = Json::array();
        int failed = 0;
        for (const course::Lesson& lesson : lessons) {
            const course::LessonReport report = course::checkLesson(
                window, **page, lesson, [&](const course::Stop& stop) { keep(window, lesson, stop); });
            if (!kept_) return fail(kept_.error());
            failed += report.problems.isEmpty() ? 0 : 1;
            rows.push_back(reportRow(lesson, report));
        }
        std::vector<std::string> guesses;
        for (const QString& way : ids_.empty() ? course::waysToGuess(lessons) : QStringList())
            guesses.push_back(way.toStdString());
        const bool isSound = failed == 0 && guesses.empty();
        if (json_) {
            printJson({{"ok", isSound}, {"lessons", rows}, {"ways_to_guess", guesses}});
        } else {
            fmt::print("{} of {} lessons agree with their runs.\n", lessons.size() - failed, lessons.size());
            for (const std::string& way : guesses) fmt::print("FAILED  The course can be guessed. {}\n", way);
        }
        return isSound ? ExitStatus::Fine : ExitStatus::FoundProblem;
    }

    /// Without --json, it also prints the report.
    Json reportRow(const course::Lesson& lesson, const course::LessonReport& report) const {
        Json row = lessonRow(lesson);
        row["ok"] = report.problems.isEmpty();
        row["claims"] = report.claims;
        row["problems"] = Json::array();
        for (const QString& problem : report.problems) row["problems"].push_back(problem.toStdString());
        if (json_) return row;
        if (report.problems.isEmpty())
            fmt::print("ok      {} ({} claims)\n", lesson.id.toStdString(), report.claims);
        for (const QString& problem : report.problems)
            fmt::print("FAILED  {}, {}\n", lesson.id.toStdString(), problem.toStdString());
        std::fflush(stdout);
        return row;
    }

    void keep(MainWindow& window, const course::Lesson& lesson, const course::Stop& stop) {
        if (keep_.empty() || !kept_) return;
        const QString stem =
            QDir(keep_.c_str()).filePath(QString(lesson.id + '-' + nameOf(stop)).replace('/', '-'));
        const QByteArray facts = QJsonDocument(window.currentPage()->facts()).toJson();
        kept_ = saveScreenshot(window, stem + ".png").and_then([&] {
            return writeFile((stem + ".json").toStdString(), facts.toStdString());
        });
    }

    std::vector<std::string> ids_;
    std::string folder_, keep_;
    bool check_ = false, json_ = false;
    Result<void> kept_;
};

}  // namespace

std::unique_ptr<Command> makeLessonsCommand() {
    return std::make_unique<LessonsCommand>();
}

}  // namespace warpglass::cli
