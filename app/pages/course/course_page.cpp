#include "app/pages/course/course_page.hpp"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QShowEvent>
#include <QStackedWidget>
#include <algorithm>

#include "app/course/course_reader.hpp"
#include "app/pages/course/contents_view.hpp"
#include "app/pages/course/exercise_view.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/pages/course/start_tiles.hpp"
#include "app/scene/state_values.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"

namespace warpglass::course {
namespace {

const QStringList listNames{"lessons", "exercises", "glossary"};
constexpr const char* folderKey = "course/folder";

}  // namespace

CoursePage::CoursePage()
    : views_(new QStackedWidget),
      contents_(new ContentsView(course_, exercises_, progress_, buildMenu())),
      exercise_(new ExerciseView(progress_)) {
    views_->addWidget(contents_);
    views_->addWidget(exercise_);
    auto* frame = new QVBoxLayout(this);
    frame->addWidget(views_);
    followTheme(this,
                [frame](const Theme& t) { frame->setContentsMargins(t.gap(), t.px(8), t.gap(), t.gap()); });
    setFocusProxy(contents_);
    markPictureReady();
}

Result<CoursePage*> CoursePage::openIn(MainWindow& window) {
    return window.openPage("course").map([](Page* page) { return static_cast<CoursePage*>(page); });
}

Result<Page*> CoursePage::resumeIn(MainWindow& window) {
    if (window.settings() == nullptr || !window.settings()->value("sidePanel").toBool())
        return window.openPage({});
    return openIn(window).and_then([&](const CoursePage* page) {
        Result<Page*> last = window.openPage({});
        const Lesson* lesson = page->course_.findLesson(page->progress_.lastLesson());
        if (lesson != nullptr && window.currentPage() != page)
            page->panel_->resume(*lesson, page->progress_.stepOf(lesson->id),
                                 page->exercisesAfter(lesson->id));
        return last;
    });
}

void CoursePage::joinWindow(MainWindow& window) {
    window_ = &window;
    progress_ = Progress(window.progress());
    panel_ = new LessonPanel(window, course_, progress_);
    connectParts();
    const QString folder =
        window.settings() != nullptr ? window.settings()->value(folderKey).toString() : QString();
    if (const auto used = useFolder(folder); !used) {
        useFolder({});
        contents_->setProblem(QString::fromStdString(used.error().text()));
    }
}

DraftKeeper* CoursePage::drafts() {
    return &exercise_->drafts();
}

void CoursePage::connectParts() {
    connect(&contents_->tiles(), &StartTiles::chosen, this, [this](StartTiles::Tile tile) {
        switch (tile) {
            case StartTiles::Tile::Launch: emit openRequested("launch", {}); break;
            case StartTiles::Tile::Heat: emit openRequested("heat", {}); break;
            case StartTiles::Tile::TiledProduct:
                emit openRequested("step",
                                   {{"example", "matmul"}, {"launch", "Tiles of 4"}, {"at", "overview"}});
                break;
            case StartTiles::Tile::OwnCode: window_->askToOpen(); break;
        }
    });
    connect(contents_, &ContentsView::lessonChosen, this, &CoursePage::openLesson);
    connect(contents_, &ContentsView::exerciseChosen, this, &CoursePage::openExercise);
    connect(exercise_, &ExerciseView::lessonRequested, this, &CoursePage::openLesson);
    connect(exercise_, &ExerciseView::nextRequested, this, &CoursePage::openNextExercise);
    connect(exercise_, &ExerciseView::listRequested, this, [this] { setState({{"list", "exercises"}}); });
    connect(exercise_, &ExerciseView::stepRequested, this, &Page::stepRequested);
    connect(panel_, &LessonPanel::lessonRequested, this, &CoursePage::openLesson);
    connect(panel_, &LessonPanel::exerciseRequested, this, [this](const QString& id) {
        emit openRequested("course", {{"exercise", id}});
    });
    connect(panel_, &LessonPanel::contentsRequested, this, [this] {
        emit openRequested("course", {{"list", "lessons"}});
    });
}

QPushButton* CoursePage::buildMenu() {
    addAction(tr("&Search the course"), tr("Ctrl+F"), this, [this] {
        showContents();
        contents_->focusSearch();
    });
    QPushButton* button = makeMenuButton(tr("More"), ButtonLook::Tab);
    button->menu()->addActions({
        onlyOnDesktop(addAction(tr("Open a &folder of lessons…"), this, &CoursePage::askForFolder)),
        onlyOnDesktop(
            addAction(tr("Read the folder again"), tr("Ctrl+R"), this, [this] { chooseFolder(folder_); })),
        onlyOnDesktop(addAction(tr("Only the built-in lessons"), this, [this] { chooseFolder({}); })),
        addAction(tr("&Reset my progress…"), this, &CoursePage::askToReset),
    });
    return button;
}

Result<void> CoursePage::useFolder(const QString& folder) {
    auto read = readCourse(folder);
    if (!read) return fail(read.error());
    std::vector<exercises::Exercise> all;
    if (!folder.isEmpty()) {
        auto own = exercises::loadExercises(folder.toStdString());
        if (!own) return fail(own.error());
        all = std::move(*own);
    }
    for (const exercises::Exercise& builtIn : exercises::builtInExercises())
        if (std::ranges::find(all, builtIn.id, &exercises::Exercise::id) == all.end())
            all.push_back(exercises::inUserLanguage(builtIn));

    course_ = std::move(*read);
    exercises_ = std::move(all);
    folder_ = folder;
    contents_->setProblem({});
    if (isVisible()) contents_->refresh();
    setStatus({folder.isEmpty() ? QString() : tr("With the lessons of %1").arg(QDir(folder).dirName())});
    return {};
}

void CoursePage::chooseFolder(const QString& folder) {
    showContents();
    if (const auto used = useFolder(folder); !used) {
        folder_ = folder;  // So that Ctrl+R tries it again once it is mended.
        return contents_->setProblem(QString::fromStdString(used.error().text()));
    }
    if (QSettings* settings = window_->settings())
        settings->setValue(folderKey, folder.isEmpty() ? folder : QDir(folder).absolutePath());
}

void CoursePage::askForFolder() {
    auto* dialog = new QFileDialog(this, tr("Open a folder of lessons"), folder_);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &CoursePage::chooseFolder);
    dialog->open();
}

void CoursePage::askToReset() {
    auto* box =
        new QMessageBox(QMessageBox::Question, tr("Reset my progress"),
                        tr("Clear the ticks of all lessons and exercises? The code that you wrote stays."),
                        QMessageBox::Cancel, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton(tr("Clear them"), QMessageBox::DestructiveRole), &QPushButton::clicked, this,
            [this] {
                progress_.reset();
                contents_->refresh();
            });
    box->open();
}

Result<void> CoursePage::openLessonAt(const QString& id, std::optional<std::size_t> step) {
    const Lesson* lesson = course_.findLesson(id);
    if (lesson == nullptr) return fail(unknownLesson(course_, id));
    return panel_->start(*lesson, step.value_or(progress_.isDone(id) ? 0 : progress_.stepOf(id)),
                         exercisesAfter(id));
}

QList<ExerciseOffer> CoursePage::exercisesAfter(const QString& lesson) const {
    QList<ExerciseOffer> following;
    for (const exercises::Exercise& exercise : exercises_)
        if (exercise.lesson == lesson.toStdString())
            following.append(ExerciseOffer{exercise.id.c_str(), exercise.title.c_str()});
    return following;
}

void CoursePage::openExercise(const QString& id) {
    const auto found = std::ranges::find(exercises_, id.toStdString(), &exercises::Exercise::id);
    if (found == exercises_.end()) return;
    const Lesson* lesson = course_.findLesson(found->lesson.c_str());
    exercise_->open(*found, lesson != nullptr ? lesson->title : QString());
    views_->setCurrentWidget(exercise_);
    setFocusProxy(exercise_);
    setFocus();
}

void CoursePage::openNextExercise() {
    const auto found =
        std::ranges::find(exercises_, exercise_->exerciseId().toStdString(), &exercises::Exercise::id);
    if (exercises_.end() - found > 1) return openExercise(std::next(found)->id.c_str());
    setState({{"list", "exercises"}});
}

void CoursePage::showContents() {
    if (views_->currentWidget() == contents_) return;
    views_->setCurrentWidget(contents_);
    contents_->refresh();
    setFocusProxy(contents_);
    setFocus();
}

void CoursePage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    if (event->spontaneous()) return;
    window_->showSidePanel(nullptr);
    contents_->refresh();
}

QJsonObject CoursePage::state() const {
    QJsonObject state{{"list", listNames[static_cast<int>(contents_->list())]}};
    if (!contents_->query().isEmpty()) state["search"] = contents_->query();
    if (views_->currentWidget() == exercise_) state["exercise"] = exercise_->exerciseId();
    return state;
}

void CoursePage::setState(const QJsonObject& state) {
    if (const auto list = readChoice(state["list"], listNames, contents_->list()); state.contains("list")) {
        showContents();
        if (list != contents_->list()) contents_->showList(list);
    }
    if (state["search"].isString()) contents_->search(state["search"].toString());
    openExercise(state["exercise"].toString());
}

Deferred<QJsonObject> CoursePage::prepareScene() const {
    QJsonObject scene = state();
    if (views_->currentWidget() == exercise_) exercise_->writeScene(scene);
    return alreadyDone(scene);
}

Result<void> CoursePage::restoreScene(const QJsonObject& scene) {
    const QString id = scene["exercise"].toString();
    if (!id.isEmpty() && std::ranges::count(exercises_, id.toStdString(), &exercises::Exercise::id) == 0)
        return fail(tr("There is no exercise \"%1\".").arg(id).toStdString(),
                    tr("Open the folder of lessons that has it.").toStdString());
    setState({{"list", scene["list"].toString(listNames.front())},
              {"search", scene["search"].toString()},
              {"exercise", id}});
    if (!id.isEmpty()) exercise_->readScene(scene);
    markPictureReady();
    return {};
}

}  // namespace warpglass::course
