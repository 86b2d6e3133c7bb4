#include "app/pages/course/exercise_view.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QJsonArray>
#include <QMenu>
#include <algorithm>
#include <utility>

#include "app/course/progress.hpp"
#include "app/pages/course/prose.hpp"
#include "app/scene/code_json.hpp"
#include "app/scene/state_values.hpp"
#include "app/window/dialogs.hpp"
#include "core/base/say.hpp"
#include "core/exercises/marks.hpp"
#include "engine/grading/grading.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/notice.hpp"
#include "widgets/common/speech.hpp"
#include "widgets/editor/code_editor.hpp"

namespace warpglass::course {

ExerciseView::ExerciseView(Progress& progress)
    : progress_(progress),
      editor_(new CodeEditor),
      document_(*editor_, *new Notice("document")),
      drafts_([this](const Draft& draft) { restoreDraft(draft); }) {
    drafts_.follow(document_);
    auto* sides = new QHBoxLayout(this);
    sides->setContentsMargins({});
    sides->addWidget(buildTask(), 1);
    sides->addWidget(buildEditor(), 2);
    setFocusProxy(editor_);
    onlyOnDesktop(addAction(tr("Check the answer"), tr("Ctrl+Return"), check_, &QPushButton::click));
    connect(editor_->document(), &QTextDocument::contentsChange, this, [this] {
        stopChecking();
        editor_->setMarks({});
        verdict_->setColour(&Theme::muted);
    });
}

ExerciseView::~ExerciseView() {
    // The editor still signals while it is destroyed.
    editor_->document()->disconnect(this);
}

QWidget* ExerciseView::buildTask() {
    auto* card = new Card;
    QPushButton* list = makeButton(tr("‹ All exercises"), ButtonLook::Link);
    card->header()->addWidget(list);
    card->header()->addStretch(1);
    card->body()->addWidget(task_ = new ScrollColumn, 1);
    task_->setAccessibleName(tr("The task"));
    card->body()->addWidget(hint_ = makeButton({}));
    connect(list, &QPushButton::clicked, this, &ExerciseView::listRequested);
    connect(hint_, &QPushButton::clicked, this, &ExerciseView::addHint);
    return card;
}

QWidget* ExerciseView::buildEditor() {
    codeCard_ = new Card;
    QPushButton* save = makeButton(tr("Save as…"), ButtonLook::Tab);
    QPushButton* restart = makeButton(tr("Start again"), ButtonLook::Tab);
    restart->setToolTip(tr("Ctrl+Z brings your code back"));
    QPushButton* versions = makeMenuButton(tr("Versions"), ButtonLook::Tab);
    codeCard_->header()->addWidget(versions);
    codeCard_->header()->addWidget(save);
    codeCard_->header()->addWidget(restart);
    codeCard_->body()->addWidget(&document_.notice());
    codeCard_->body()->addWidget(editor_, 1);
    editor_->setObjectName("answer");
    editor_->setAccessibleName(tr("Your answer"));
    codeCard_->body()->addWidget(verdict_ = new Label);
    verdict_->setWordWrap(true);
    auto* row = new QHBoxLayout;
    row->addWidget(check_ = makeButton(tr("Check (Ctrl+Enter)"), ButtonLook::Primary));
    row->addWidget(step_ = makeButton({}));
    row->addWidget(time_ = makeButton(tr("How fast is it?")));
    row->addStretch(1);
    row->addWidget(next_ = makeButton(tr("Next exercise ›")));
    codeCard_->body()->addLayout(row);
    for (QWidget* control : {versions, restart, check_, step_, time_}) onlyOnDesktop(control);
    connect(save, &QPushButton::clicked, this, &ExerciseView::askToSave);
    connect(versions->menu(), &QMenu::aboutToShow, this,
            [this, versions] { fillVersionsMenu(*versions->menu()); });
    connect(restart, &QPushButton::clicked, this, [this] {
        drafts_.leave(DraftKeeper::Leaving::SetAside);
        showCode(exercise_.starter, SourceDocument::Undo::LeadsBack);
    });
    connect(check_, &QPushButton::clicked, this, &ExerciseView::check);
    connect(step_, &QPushButton::clicked, this, [this] { handOver(caseToStep_, false); });
    connect(time_, &QPushButton::clicked, this, [this] { handOver(timedCase_, true); });
    connect(next_, &QPushButton::clicked, this, &ExerciseView::nextRequested);
    return codeCard_;
}

void ExerciseView::open(const exercises::Exercise& exercise, const QString& lessonTitle) {
    exercise_ = exercise;
    hintsShown_ = caseToStep_ = 0;
    task_->clear();
    task_->column()->addWidget(wrappedLabel(QString::fromStdString(exercise.title), TextRole::Statement));
    task_->column()->addWidget(new Prose(QString::fromStdString(exercise.task)));
    if (!lessonTitle.isEmpty()) {
        auto* lesson = new WordyButton(tr("Lesson: %1 ›").arg(lessonTitle));
        connect(lesson, &QPushButton::clicked, this,
                [this] { emit lessonRequested(QString::fromStdString(exercise_.lesson)); });
        task_->column()->addWidget(lesson);
    }
    hint_->setText(tr("Show a hint"));
    hint_->setEnabled(!exercise.hints.empty());
    step_->setText(tr("Step through it"));
    timedCase_ =
        std::ranges::find(exercise.cases, true, &exercises::TrialLaunch::isLimited) - exercise.cases.begin();
    time_->setVisible(timedCase_ < exercise.cases.size() &&
                      std::ranges::any_of(exercise.limits, &exercises::CostLimit::isOfTime));
    setStyleFlag(next_, "primary", false);
    codeCard_->setTitle(exerciseId() + ".cu");
    showCode(exercise.starter, SourceDocument::Undo::StartsAnew);
    drafts_.resumeNamed(document_.path());
    say(tr("Your kernel is tried on %1 sizes. That needs nvcc, but no GPU.").arg(exercise.cases.size()),
        &Theme::muted);
}

void ExerciseView::showCode(const std::string& code, SourceDocument::Undo undo) {
    drafts_.leave(DraftKeeper::Leaving::ForNow);
    document_.open(carriedCode({exercise_.id + ".cu", code}), undo);
}

void ExerciseView::restoreDraft(const Draft& draft) {
    drafts_.leave(DraftKeeper::Leaving::ForNow);
    document_.open(draft.documents.front());
}

void ExerciseView::fillVersionsMenu(QMenu& menu) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    drafts_.addOthersTo(menu, document_.path());
    if (menu.isEmpty()) menu.addAction(tr("No other version of this answer"))->setEnabled(false);
}

void ExerciseView::writeScene(QJsonObject& scene) const {
    scene["answer"] = editor_->text();
    scene["hints"] = static_cast<int>(hintsShown_);
}

void ExerciseView::readScene(const QJsonObject& scene) {
    while (hintsShown_ < exercise_.hints.size() && std::cmp_less(hintsShown_, scene["hints"].toInt()))
        addHint();
    const QString own = editor_->text(), shown = scene["answer"].toString(own);
    if (shown == own) return;
    showCode(shown.toStdString(), SourceDocument::Undo::LeadsBack);
    say(tr("This code is the scene's. Ctrl+Z brings your own answer back."), &Theme::muted);
}

void ExerciseView::addHint() {
    announce(*task_, QString::fromStdString(exercise_.hints[hintsShown_]));
    const QString heading = tr("Hint %1 of %2").arg(hintsShown_ + 1).arg(exercise_.hints.size());
    task_->column()->addWidget(new Label(heading, TextRole::Heading, &Theme::muted));
    task_->column()->addWidget(new Prose(QString::fromStdString(exercise_.hints[hintsShown_++])));
    hint_->setText(tr("Show another hint"));
    hint_->setEnabled(hintsShown_ < exercise_.hints.size());
}

void ExerciseView::check() {
    say(tr("Compiling and running… An edit stops it."), &Theme::muted);
    check_->setEnabled(false);
    const SourceFile answer{exercise_.id + ".cu", editor_->text().toStdString()};
    grading_.start([answer, exercise = exercise_](
                       const JobContext& job) { return exercises::grade(exercise, answer, job.stop); },
                   [this](const Result<exercises::Verdict>& verdict) { showVerdict(verdict); });
}

void ExerciseView::stopChecking() {
    grading_.cancel();
    if (!check_->isEnabled()) say({}, &Theme::muted);
    check_->setEnabled(true);
}

void ExerciseView::showVerdict(const Result<exercises::Verdict>& verdict) {
    check_->setEnabled(true);
    if (!verdict) return say(QString::fromStdString(verdict.error().text()), &Theme::warning);
    caseToStep_ = verdict->failedCase.value_or(0);
    step_->setText(verdict->failedCase ? tr("Step through the failing case") : tr("Step through it"));
    setStyleFlag(next_, "primary", verdict->passed());
    if (verdict->passed()) {
        progress_.markSolved(exerciseId());
        return say(tr("✓ Solved: right in all %1 cases, with no findings.").arg(verdict->casesPassed),
                   &Theme::good);
    }
    if (verdict->outcome == exercises::Outcome::TooCostly)
        say(tr("%1 of 100 so far. %2")
                .arg(QString::number(scoreOf(exercise_, *verdict)), verdict->message.c_str()),
            &Theme::warning);
    else
        say(tr("Not yet. %1").arg(QString::fromStdString(verdict->message)), &Theme::bad);
    if (verdict->line <= 0) return;
    editor_->setMarks({{verdict->line, LineMark::Kind::Error}});
    editor_->showLine(verdict->line);
}

void ExerciseView::say(const QString& text, QColor Theme::*colour) {
    verdict_->setText(text);
    announce(*verdict_, text);
    verdict_->setColour(colour);
}

void ExerciseView::handOver(std::size_t caseIndex, bool isForSpeed) {
    const exercises::TrialLaunch& trial = exercise_.cases[caseIndex];
    CodeBundle code{.files = {{exercise_.id + ".cu", editor_->text().toStdString()}}};
    code.files.insert(code.files.end(), exercise_.starterHeaders.begin(), exercise_.starterHeaders.end());
    StepRequest request{
        .setup = {.code = code, .dataFiles = {exercise_.dataFiles.begin(), exercise_.dataFiles.end()}},
        .position = {.landmark = StepPosition::Landmark::Problem},
        .note = tr("This is a copy. Your answer stays on the Course page.").toStdString(),
        .isForSpeed = isForSpeed};
    if (isForSpeed && !exercise_.device.empty()) request.setup.device = exercise_.device;
    request.setup.choose({exercise_.kernel, trial.config, trial.arguments});
    emit stepRequested(std::make_shared<const StepRequest>(std::move(request)));
}

void ExerciseView::askToSave() {
    askWhereToSave(
        *this, {tr("Save the answer"), {tr("CUDA source (*.cu)")}, exerciseId() + ".cu"},
        [this](const QString& path) {
            const auto saved = document_.saveCopy(path);
            say(saved ? tr("Saved as %1.").arg(path) : QString::fromStdString(saved.error().text()),
                saved ? &Theme::muted : &Theme::bad);
        });
}

}  // namespace warpglass::course
