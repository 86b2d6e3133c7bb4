#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>

#include "app/pages/program/program_examples.hpp"
#include "app/pages/program/program_options.hpp"
#include "app/pages/program/program_output_card.hpp"
#include "app/pages/program/program_page.hpp"
#include "app/pages/program/program_session.hpp"
#include "app/pages/program/program_sources.hpp"
#include "app/prose/term_links.hpp"
#include "core/base/say.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/program/memory_view.hpp"
#include "widgets/program/timeline_view.hpp"

namespace warpglass {

ProgramPage::ProgramPage()
    : drafts_([this](const Draft& draft) { restoreDraft(draft); }, [this] { return state(); }),
      output_(new ProgramOutputCard) {
    auto* rightSide = new QWidget;
    auto* right = new QVBoxLayout(rightSide);
    right->setContentsMargins({});
    auto* upper = new QSplitter;
    auto* column = new QVBoxLayout(this);
    upper->addWidget(buildSourceCard());
    upper->addWidget(rightSide);
    upper->setChildrenCollapsible(false);
    upper->setSizes({5300, 4700});  // Only their ratio counts.
    upper->setStyleSheet("QSplitter::handle { background: transparent; }");
    right->addWidget(buildMemoryCard());
    right->addWidget(output_);
    // The output gets whatever room the buffers leave.
    output_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    memory_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    column->addWidget(upper, 1);
    column->addWidget(buildTimelineCard());
    followTheme(this, [=](const Theme& t) {
        column->setContentsMargins(t.gap(), t.px(8), t.gap(), t.gap());
        column->setSpacing(t.px(8));
        right->setSpacing(t.px(8));
        upper->setHandleWidth(t.px(8));
        for (const int side : {0, 1}) upper->widget(side)->setMinimumWidth(t.px(360));
    });
    addActions();

    player_.setInterval(1200);
    connect(&player_, &QTimer::timeout, this, [this] {
        selection_.moveTo(selection_.step() + 1);
        if (selection_.step() == selection_.lastStep()) setPlaying(false);
    });
    connectSession();
    ProgramPage::setState({{"example", "vector-add"}, {"at", QJsonObject{{"text", "<<<"}}}});
    markPictureReady();
}

ProgramPage::~ProgramPage() {
    // The views look at the selection, so they must go first.
    session_.disconnect();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

Card* ProgramPage::buildSourceCard() {
    file_ = makeMenuButton({}, ButtonLook::Compact);
    file_->setAccessibleName(tr("File and examples"));
    connect(file_->menu(), &QMenu::aboutToShow, this, [this] { fillFileMenu(*file_->menu()); });
    files_ = new ChoiceButton({{}}, ButtonLook::Compact);
    files_->setAccessibleName(tr("File to show"));
    QPushButton* options = makeButton(tr("Options"), ButtonLook::Compact);
    options->setCheckable(true);
    run_ = makeButton(tr("Run"), ButtonLook::Primary);
    options_ = new ProgramOptions;
    options_->hide();
    sources_ = new ProgramSources(drafts_);
    sentence_ = new Label({}, TextRole::Body);
    sentence_->setObjectName("Program sentence");
    sentence_->setWordWrap(true);
    prose::linkGlossaryTerms(*sentence_);
    sentence_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    followTheme(sentence_, [this](const Theme& t) {
        sentence_->setFont(t.boldFont(TextRole::Body));
        sentence_->setFixedHeight(3 * sentence_->fontMetrics().lineSpacing());
    });

    connect(options, &QPushButton::toggled, options_, &QWidget::setVisible);
    connect(run_, &QPushButton::clicked, this, [this] { session_.isRunning() ? session_.stop() : run(); });
    connect(files_, &ChoiceButton::chosen, sources_, &ProgramSources::setCurrentIndex);
    connect(sources_, &ProgramSources::currentChanged, this, [this](int index) {
        if (index >= 0 && index < sources_->names().size()) showFiles();
    });
    connect(sources_, &ProgramSources::filesChanged, this, &ProgramPage::showFiles);
    connect(sources_, &ProgramSources::edited, this, [this] {
        showFiles();
        showMarks();
        showSentence();
    });

    auto* card = new Card;
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    card->header()->addWidget(file_);
    card->header()->addWidget(files_);
    card->header()->addStretch(1);
    card->header()->addWidget(onlyOnDesktop(options));
    card->header()->addWidget(onlyOnDesktop(run_));
    card->body()->addWidget(options_);
    card->body()->addWidget(sources_, 1);
    card->body()->addWidget(sentence_);
    return card;
}

Card* ProgramPage::buildMemoryCard() {
    paging_ = new SegmentedButtons({tr("On demand"), tr("At launch")}, ButtonLook::Compact);
    paging_->button(0)->setToolTip(tr("A page moves when the other side touches it"));
    paging_->button(1)->setToolTip(tr("As before Pascal: every page moves with any kernel"));
    connect(paging_, &SegmentedButtons::chosen, this,
            [this](int index) { selection_.setPaging(static_cast<replay::Paging>(index)); });
    memory_ = new Card;
    memory_->header()->addWidget(paging_);
    memory_->body()->addWidget(new MemoryView(selection_), 1);
    return memory_;
}

Card* ProgramPage::buildTimelineCard() {
    auto* card = new Card;
    const auto addButton = [this, card](const QString& text, const auto& act) {
        QPushButton* button = makeButton(text, ButtonLook::Compact);
        connect(button, &QPushButton::clicked, this, act);
        card->header()->addWidget(button);
        return button;
    };
    addButton(tr("‹ Back"), [this] { selection_.moveTo(std::int64_t{selection_.step()} - 1); });
    play_ = addButton(tr("Play"), [this] { setPlaying(!player_.isActive()); });
    addButton(tr("Next call ›"), [this] { selection_.moveTo(selection_.step() + 1); });
    nextProblem_ = addButton(tr("Next problem"), [this] { session_.seekProblem(1); });
    stepInto_ = addButton(tr("Step this launch"),
                          [this] { session_.stepLaunch(session_.currentLaunch().value(), false); });
    timeLaunch_ =
        addButton(tr("Time it"), [this] { session_.stepLaunch(session_.currentLaunch().value(), true); });
    position_ = new Label({}, TextRole::Caption, &Theme::muted);
    position_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    position_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    card->header()->addWidget(position_, 1);

    auto* timeline = new TimelineView(selection_);
    connect(timeline, &TimelineView::launchClicked, this,
            [this](std::uint32_t launch) { session_.stepLaunch(launch, false); });
    card->body()->addWidget(timeline);
    followTheme(card, [card](const Theme& t) {
        card->body()->setContentsMargins(t.padding(), t.px(8), t.padding(), t.px(2));
    });
    setFocusProxy(timeline);
    return card;
}

void ProgramPage::addActions() {
    onlyOnDesktop(addAction(tr("&Run"), tr("Ctrl+R"), this, &ProgramPage::run));
    onlyOnDesktop(addAction(tr("S&top"), tr("Ctrl+Shift+R"), this, [this] { session_.stop(); }));
    addAction(tr("&Next call"), tr("F10"), this, [this] { selection_.moveTo(selection_.step() + 1); });
    addAction(tr("Pre&vious call"), tr("Shift+F10"), this,
              [this] { selection_.moveTo(std::int64_t{selection_.step()} - 1); });
    addAction(tr("Next &problem"), tr("F8"), this, [this] { session_.seekProblem(1); });
    addAction(tr("Previous pro&blem"), tr("Shift+F8"), this, [this] { session_.seekProblem(-1); });
    addAction(tr("P&lay"), tr("F6"), play_, &QPushButton::click);
    addAction(tr("Step this l&aunch"), tr("F4"), stepInto_, &QPushButton::click);
    addAction(tr("Model this launch's ti&me"), tr("Ctrl+T"), timeLaunch_, &QPushButton::click);
    addAction(tr("&Find"), QKeySequence::Find, sources_, &ProgramSources::find);
    onlyOnDesktop(addAction(tr("&Save the source"), QKeySequence::Save, this, [this] { save(false); }));
}

void ProgramPage::fillFileMenu(QMenu& menu) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    onlyOnDesktop(menu.addAction(tr("&Open…"), this, [this] { askForFile(false); }));
    onlyOnDesktop(menu.addAction(tr("Open a fol&der…"), this, &ProgramPage::askForFolder));
    onlyOnDesktop(menu.addAction(tr("Add a &further source…"), this, [this] { askForFile(true); }));
    onlyOnDesktop(menu.addAction(tr("&Save"), this, [this] { save(false); }));
    menu.addAction(tr("Save &as…"), this, [this] { save(true); });
    onlyOnDesktop(menu.addAction(tr("Re&load"), sources_, &ProgramSources::reload))
        ->setEnabled(sources_->isOnDisk());
    drafts_.addOthersTo(menu);
    menu.addSeparator();
    for (const QString& example : programExamples()) {
        QMenu* runs = menu.addMenu(example + ".cu");
        for (const QString& title : runsOfExample(example))
            runs->addAction(QString::fromStdString(translated(title.toStdString())), this,
                            [this, example, title] {
                                setState({{"example", example}, {"run", title}});
                            });
    }
}

}  // namespace warpglass
