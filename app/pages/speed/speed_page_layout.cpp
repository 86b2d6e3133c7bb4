#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>

#include "app/pages/speed/speed_page.hpp"
#include "app/pages/step/gpu_launcher.hpp"
#include "app/pages/step/kernel_files.hpp"
#include "app/pages/step/launch_panel.hpp"
#include "app/prose/term_links.hpp"
#include "app/scene/step_json.hpp"
#include "core/base/say.hpp"
#include "core/platform/places.hpp"
#include "engine/launch/examples.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/notice.hpp"
#include "widgets/common/paragraph.hpp"
#include "widgets/common/plot_view.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/editor/find_bar.hpp"
#include "widgets/speed/estimate_view.hpp"
#include "widgets/speed/ladder_view.hpp"

namespace warpglass {
namespace {

// Each pause in which the code compiles makes a version, so it is longer than on the Step page.
constexpr int modellingPauseMs = 600;

}  // namespace

SpeedPage::SpeedPage()
    : editor_(new CodeEditor),
      document_(*editor_, *new Notice("document")),
      drafts_(
          [this](const Draft& draft) {
              openCode(readStepRequest(draft.state), draft.documents.front(), draft.state);
          },
          [this] { return draftState(); }),
      launch_(new LaunchPanel),
      doubts_(new Notice("doubts")),
      gpuNotice_(new Notice("notice")),
      gpu_(new GpuLauncher(*gpuNotice_, platform::ownExecutablePath(), this)) {
    auto* pictures = new QWidget;
    auto* right = new QVBoxLayout(pictures);
    right->setContentsMargins({});
    auto* sides = new QSplitter;
    sides->setChildrenCollapsible(false);
    sides->addWidget(buildCodeCard());
    sides->addWidget(pictures);
    sides->setSizes({4700, 5300});  // Only their ratio counts.
    right->addWidget(buildUnitsCard(), 1);
    right->addWidget(buildLadderCard(), 1);
    auto* column = new QVBoxLayout(this);
    column->addWidget(sides);
    followTheme(this, [=](const Theme& t) {
        column->setContentsMargins(t.gap(), t.px(8), t.gap(), t.px(10));
        right->setSpacing(t.px(10));
        sides->setHandleWidth(t.px(10));
    });
    setFocusProxy(view_);
    addPageActions();

    connect(&session_, &SpeedSession::changed, this, &SpeedPage::showSession);
    connect(gpu_, &GpuLauncher::measured, &session_, &SpeedSession::noteMeasured);
    connect(&document_, &SourceDocument::changed, this, [this] { showNameOn(*file_, document_); });
    connect(&document_, &SourceDocument::edited, this, [this] {
        if (isPicking_) return;
        session_.cancel();
        typingPause_.start(modellingPauseMs);
        showLines();
    });
    typingPause_.setSingleShot(true);
    connect(&typingPause_, &QTimer::timeout, this, &SpeedPage::takeEdit);
    drafts_.follow(document_);
    SpeedPage::take(
        {.setup = {.example = "speed_transpose", .launch = {.kernel = "tiled"}, .choosesLaunch = true}});
}

SpeedPage::~SpeedPage() {
    // The editor and the fields still signal while they are destroyed.
    for (QObject* part : QList<QObject*>{&document_, launch_, &session_}) part->disconnect(this);
}

QWidget* SpeedPage::buildCodeCard() {
    file_ = makeMenuButton(tr("Files and examples"), ButtonLook::Tab);
    file_->setObjectName("Files");
    connect(file_->menu(), &QMenu::aboutToShow, this, &SpeedPage::fillFileMenu);
    device_ = new ChoiceButton({{}}, ButtonLook::Compact);
    device_->setAccessibleName(tr("The GPU that is modelled"));
    connect(device_, &ChoiceButton::chosen, this, [this](int index) {
        session_.change([&](engine::Setup& setup) { setup.device = deviceKeys_[index]; });
    });
    connect(launch_, &LaunchPanel::chosen, this, [this](const engine::LaunchChoice& choice) {
        session_.change([&](engine::Setup& setup) { setup.launch = choice; });
    });
    editor_->setObjectName("Source");
    editor_->setWrapping(true);
    followTheme(editor_, [this](const Theme& t) { editor_->setFont(t.font(TextRole::CodeSmall)); });
    connect(editor_, &CodeEditor::gutterClicked, this, &SpeedPage::stepLine);
    cause_ = new Paragraph(TextRole::Body);
    cause_->setObjectName("sentence");
    followTheme(cause_, [this](const Theme& t) { cause_->setFont(t.boldFont(TextRole::Body)); });
    remedy_ = new Paragraph(TextRole::Body);
    watch_ = makeButton(tr("Watch it on Step ›"), ButtonLook::Link);
    connect(watch_, &QPushButton::clicked, this, [this] {
        const auto where = session_.shown() ? session_.shown()->estimate->advice.where : std::nullopt;
        stepLine(where && where->file == session_.setup().source().path ? where->line : 0);
    });
    onGpu_ = makeButton(tr("Time on GPU"), ButtonLook::Compact);
    onGpu_->hide();
    connect(onGpu_, &QPushButton::clicked, this, &SpeedPage::timeOnGpu);
    auto* findBar = new FindBar(*editor_);
    addAction(tr("&Find"), tr("Ctrl+F"), findBar, &FindBar::open);

    auto* card = new Card;
    card->header()->addWidget(file_);
    card->header()->addStretch(1);
    card->header()->addWidget(device_);
    card->body()->addWidget(launch_);
    card->body()->addWidget(&document_.notice());
    card->body()->addWidget(editor_, 1);
    for (Paragraph* words : {cause_, remedy_}) prose::linkGlossaryTerms(*words);
    for (QWidget* part : QList<QWidget*>{findBar, gpuNotice_, doubts_, cause_, remedy_})
        card->body()->addWidget(part);
    auto* links = new QHBoxLayout;
    links->addWidget(watch_);
    links->addStretch(1);
    links->addWidget(onGpu_);
    card->body()->addLayout(links);
    return card;
}

QWidget* SpeedPage::buildUnitsCard() {
    time_ = new Label({}, TextRole::Statement);
    time_->setObjectName("Modelled time");
    units_ = new EstimateView(tr("Where the bytes go, and how busy each part is"), layOutUnits, {420, 150});
    auto* card = new Card(tr("Where the bytes go"));
    card->header()->addWidget(time_);
    card->body()->addWidget(units_, 1);
    return card;
}

QWidget* SpeedPage::buildLadderCard() {
    view_ = new SegmentedButtons({tr("Versions"), tr("Blocks"), tr("Devices"), tr("Warps"), tr("Roofline")},
                                 ButtonLook::Tab);
    connect(view_, &SegmentedButtons::chosen, this,
            [this](int index) { showView(static_cast<View>(index)); });
    ladder_ = new LadderView;
    connect(ladder_, &LadderView::picked, this, &SpeedPage::pick);
    warps_ = new EstimateView(tr("One scheduler's warps, cycle by cycle"), layOutWarps, {380, 110});
    roofline_ = new PlotView;
    roofline_->setAccessibleName(tr("Roofline"));
    roofline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    views_ = new QStackedWidget;
    for (QWidget* view : QList<QWidget*>{ladder_, warps_, roofline_}) views_->addWidget(view);
    auto* card = new Card;
    card->header()->addWidget(view_);
    card->header()->addStretch(1);
    card->body()->addWidget(views_, 1);
    return card;
}

void SpeedPage::addPageActions() {
    const auto save = [this](bool askForName) {
        saveKernel(*this, document_, askForName, [this] { takeEdit(); });
    };
    fileActions_ << onlyOnDesktop(addAction(tr("&Save"), tr("Ctrl+S"), this, [save] { save(false); }));
    fileActions_ << addAction(tr("Save as…"), tr("Ctrl+Shift+S"), this, [save] { save(true); });
    addAction(tr("&Edit the launch"), tr("Ctrl+L"), launch_, &LaunchPanel::toggleFields);
    addAction(tr("Model it again"), tr("Ctrl+R"), this, &SpeedPage::takeEdit);
    addAction(tr("Watch this line on S&tep"), tr("F4"), this, [this] { stepLine(editor_->cursorLine()); });
    onlyOnDesktop(addAction(tr("Time on GP&U"), tr("Ctrl+G"), this, &SpeedPage::timeOnGpu));
}

void SpeedPage::fillFileMenu() {
    QMenu* menu = file_->menu();
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    QMenu* files = menu->addMenu(tr("My files"));
    files->addAction(tr("Open…"), this, [this] {
        askForKernel(*this, document_, [this](const QString& path) { return openFile(path); });
    });
    files->addActions(fileActions_);
    files->addSeparator();
    drafts_.addOthersTo(*files);
    menu->addSeparator();
    for (const engine::Example& example : engine::speedExamples())
        menu->addAction(QString::fromStdString(translated(example.title)), this, [this, example] {
            take({.setup = {.example = example.id, .device = session_.setup().device}});
        });
}

}  // namespace warpglass
