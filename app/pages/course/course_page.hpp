#pragma once

#include "app/course/lesson.hpp"
#include "app/course/progress.hpp"
#include "app/window/page.hpp"
#include "app/window/window_client.hpp"
#include "core/exercises/exercise.hpp"

class QPushButton;
class QStackedWidget;

namespace warpglass::course {

class ContentsView;
class ExerciseView;
class LessonPanel;
struct ExerciseOffer;

/// What should I look at next? Its state: "list" ("lessons", "exercises" or "glossary"), the "search", and
/// the "exercise" that is open. A scene adds its "answer" and the number of "hints".
class CoursePage : public Page, public WindowClient {
    Q_OBJECT
public:
    CoursePage();
    /// Shows the window's Course page.
    static Result<CoursePage*> openIn(MainWindow& window);

    /// Shows the page that was open last, and the lesson that was beside it.
    static Result<Page*> resumeIn(MainWindow& window);

    void joinWindow(MainWindow& window) override;
    QJsonObject state() const override;
    void setState(const QJsonObject& state) override;
    DraftKeeper* drafts() override;
    Deferred<QJsonObject> prepareScene() const override;

    /// Lays a teacher's folder, or with an empty name none, over the built-in course. An error changes
    /// nothing.
    Result<void> useFolder(const QString& folder);
    /// At the step where it was left, unless it is done.
    Result<void> openLesson(const QString& id) { return openLessonAt(id, std::nullopt); }
    Result<void> openLessonAt(const QString& id, std::optional<std::size_t> step);
    void openExercise(const QString& id);

    const Course& course() const { return course_; }
    LessonPanel& panel() const { return *panel_; }

protected:
    Result<void> restoreScene(const QJsonObject& scene) override;
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* buildMenu();
    QList<ExerciseOffer> exercisesAfter(const QString& lesson) const;
    void connectParts();
    void chooseFolder(const QString& folder);
    void askForFolder();
    void askToReset();
    void showContents();
    void openNextExercise();

    Course course_;
    std::vector<exercises::Exercise> exercises_;
    QString folder_;
    Progress progress_{nullptr};
    MainWindow* window_ = nullptr;
    QStackedWidget* views_;
    ContentsView* contents_;
    ExerciseView* exercise_;
    LessonPanel* panel_ = nullptr;
};

}  // namespace warpglass::course
