// The parts of the panel that stay from step to step.
#include <QAction>
#include <QBoxLayout>

#include "app/pages/course/lesson_panel.hpp"
#include "app/pages/course/prose.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/wrapping.hpp"

namespace warpglass::course {

void LessonPanel::buildFrame() {
    QPushButton* contents = makeButton(tr("‹ All lessons"), ButtonLook::Link);
    QPushButton* leave = makeButton(QStringLiteral("×"), ButtonLook::Tab);
    QPushButton* again = makeButton(tr("Reset the page"), ButtonLook::Tab);
    leave->setAccessibleName(tr("Close the lesson"));
    again->setToolTip(tr("Set the page up again as this step has it (Alt+R)"));
    place_ = new Label({}, TextRole::Caption, &Theme::muted);
    title_ = new Label({}, TextRole::Heading, &Theme::muted);
    problem_ = new Label({}, TextRole::Body, &Theme::bad);
    for (Label* label : {place_, title_, problem_}) label->setWordWrap(true);
    place_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    back_ = makeButton(tr("‹ Previous"));
    next_ = makeButton({}, ButtonLook::Primary);
    next_->setAutoDefault(true);

    auto* card = new Card;
    card->header()->addWidget(contents);
    card->header()->addWidget(place_, 1);
    card->header()->addWidget(leave);
    card->body()->addWidget(title_);
    card->body()->addLayout(stepRow_ = new WrappingRow);
    stepRow_->addStretch(1);
    stepRow_->addWidget(again);
    card->body()->addWidget(problem_);
    card->body()->addWidget(body_ = new ScrollColumn, 1);
    body_->setAccessibleName(tr("Text of the lesson"));
    card->body()->addWidget(definitionBox_ = buildDefinition());
    auto* foot = new WrappingRow;
    foot->addWidget(back_);
    foot->addWidget(next_, 1);
    card->body()->addLayout(foot);

    auto* frame = new QVBoxLayout(this);
    frame->addWidget(card);
    followTheme(this, [this, frame](const Theme& t) {
        frame->setContentsMargins(t.gap(), t.px(8), 0, t.px(10));
        setFixedWidth(t.px(364));
    });
    connect(contents, &QPushButton::clicked, this, &LessonPanel::contentsRequested);
    connect(leave, &QPushButton::clicked, this, [this] { window_.showSidePanel(nullptr); });
    connect(again, &QPushButton::clicked, this, [this] { goToStep(stop_.step); });
    connect(back_, &QPushButton::clicked, this, [this] { goToStep(stop_.step - 1); });
    connect(next_, &QPushButton::clicked, this, &LessonPanel::goOn);
}

QWidget* LessonPanel::buildDefinition() {
    auto* box = new Card(tr("Glossary"));
    QPushButton* dismiss = makeButton(QStringLiteral("×"), ButtonLook::Tab);
    dismiss->setAccessibleName(tr("Close the definition"));
    box->header()->addWidget(dismiss);
    box->body()->addWidget(definition_ = new Prose);
    definition_->setObjectName("definition");
    connect(definition_, &Prose::linkChosen, this, &LessonPanel::followLink, Qt::QueuedConnection);
    connect(dismiss, &QPushButton::clicked, box, &QWidget::hide);
    return box;
}

void LessonPanel::addPanelActions() {
    addAction(tr("Lesson: next step"), tr("Alt+Right"), next_, &QPushButton::click);
    addAction(tr("Lesson: previous step"), tr("Alt+Left"), back_, &QPushButton::click);
    addAction(tr("Lesson: reset the page"), tr("Alt+R"), this, [this] { goToStep(stop_.step); });
    addAction(tr("Go to the lesson or the page"), tr("Alt+L"), this, [this] {
        if (isAncestorOf(window_.focusWidget()))
            window_.currentPage()->setFocus();
        else
            steps_->button(steps_->current())->setFocus();
    });
}

}  // namespace warpglass::course
