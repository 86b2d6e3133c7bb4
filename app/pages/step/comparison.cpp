#include "app/pages/step/comparison.hpp"

#include <QBoxLayout>
#include <QFileInfo>
#include <QStackedWidget>

#include "app/pages/step/comparison_table.hpp"
#include "app/pages/step/verdict.hpp"
#include "engine/launch/run.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/step/picture_view.hpp"
#include "widgets/step/step_views.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {

Comparison::Comparison(StepSession& session, QObject* parent)
    : QObject(parent),
      session_(session),
      card_(new Card(tr("The other version"))),
      launch_(new Label({}, TextRole::CodeSmall, &Theme::muted)),
      code_(new CodeEditor),
      totals_(new QWidget),
      table_(new ComparisonTable),
      verdict_(new Label({}, TextRole::Statement)),
      views_(new SegmentedButtons({tr("Totals"), tr("Data"), tr("Flow"), tr("Reuse")}, ButtonLook::Tab)),
      pictures_(new QWidget) {
    code_->setObjectName("Other version");
    code_->setAccessibleName(tr("The other version's code"));
    code_->setEditable(false);
    code_->setCenterOnScroll(true);
    code_->setWrapping(true);
    launch_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    verdict_->setWordWrap(true);
    QPushButton* close = makeButton(tr("Stop comparing"), ButtonLook::Compact);
    card_->body()->addWidget(launch_);
    card_->body()->addWidget(code_, 1);
    followTheme(launch_, [this](const Theme& t) {
        launch_->setFixedHeight(t.px(27));
        launch_->setHidden(isProjected());
    });

    auto* column = new QVBoxLayout(totals_);
    column->setContentsMargins({});
    column->addWidget(table_);
    auto* foot = new QHBoxLayout;
    foot->addWidget(verdict_, 1);
    foot->addWidget(views_);
    foot->addWidget(close);
    column->addLayout(foot);

    auto* row = new QHBoxLayout(pictures_);
    row->setContentsMargins({});
    for (const int side : {0, 1}) {
        row->addWidget(pictureCards_[side] = new Card, 1);
        pictureCards_[side]->body()->addWidget(pictureStacks_[side] = new QStackedWidget, 1);
        for (const trace::View view : {trace::View::Data, trace::View::Flow, trace::View::Reuse}) {
            QWidget* picture =
                makePictureView(view, side == 0 ? session.selection() : session.otherSelection());
            picture->setObjectName((side == 0 ? "Left " : "Right ") + picture->objectName());
            pictureStacks_[side]->addWidget(picture);
        }
    }
    showBy(std::nullopt);
    connect(views_, &SegmentedButtons::chosen, this, [this] {
        showBy(shownBy());
        emit viewChosen();
    });

    connect(close, &QPushButton::clicked, this, &Comparison::closeRequested);
    connect(&session, &StepSession::otherChanged, this, &Comparison::follow);
}

QWidget* Comparison::codeCard() const {
    return card_;
}

std::optional<trace::View> Comparison::shownBy() const {
    return views_->current() > 0 ? std::optional(static_cast<trace::View>(views_->current() - 1))
                                 : std::nullopt;
}

void Comparison::showBy(std::optional<trace::View> view) {
    views_->setCurrent(view ? static_cast<int>(*view) + 1 : 0);
    table_->setHidden(view.has_value());
    for (QStackedWidget* stack : pictureStacks_)
        stack->setCurrentIndex(static_cast<int>(view.value_or(trace::View::Data)));
    if (right_ && session_.shown()) showTotals();
}

void Comparison::setCounters(CounterKind kind) {
    counters_ = kind;
    if (right_) code_->setFigures(lineFigures(*right_, kind));
}

void Comparison::follow() {
    if (std::exchange(right_, session_.other()) != session_.other() && right_) showRight();
    if (right_) return showTotals();
    table_->clear();
    verdict_->clear();
}

void Comparison::showRight() {
    const engine::Setup& setup = right_->setup;
    const QString name = QFileInfo(QString::fromStdString(setup.source().path)).fileName();
    const QString build = setup.build == BuildMode::AsWritten ? tr("as written") : tr("optimised");
    card_->setTitle(session_.otherVersion() && session_.otherVersion()->code
                        ? tr("A copy of %1, %2").arg(name, build)
                        : tr("%1, %2").arg(name, build));
    launch_->setText(right_->launch ? QString::fromStdString(
                                          engine::launchCode(right_->launch->call) + "   " +
                                          (right_->launch->isGuessed ? "" : shownTitle(*right_->launch)))
                                    : QString());
    code_->setPlainText(QString::fromStdString(setup.source().text));
    code_->setMarks(findingMarks(*right_, setup.source().path));
    code_->setKernelLine(right_->kernelFirstLine());
    setCounters(counters_);
    scrollToTop(*code_, right_->kernelFirstLine());
}

void Comparison::showTotals() {
    const SharedRun& left = session_.shown();
    if (right_->error) {
        table_->clear();
        return verdict_->setText(QString::fromStdString(right_->error->text()));
    }
    const VersionNames names = namesOfVersions(*left, *right_);
    table_->setRuns(*left, *right_, names);
    for (const int side : {0, 1}) pictureCards_[side]->setTitle(names[side]);
    verdict_->setText(verdictOn(*left, *right_, shownBy()));
}

}  // namespace warpglass
