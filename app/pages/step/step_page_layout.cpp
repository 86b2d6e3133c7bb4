// The controls around the code, and the page's actions.
#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>

#include "app/pages/step/breakpoints.hpp"
#include "app/pages/step/code_pane.hpp"
#include "app/pages/step/comparison.hpp"
#include "app/pages/step/gpu_launcher.hpp"
#include "app/pages/step/kernel_files.hpp"
#include "app/pages/step/launch_panel.hpp"
#include "app/pages/step/step_page.hpp"
#include "app/pages/step/time_bar.hpp"
#include "engine/launch/run.hpp"
#include "kernels/device/detection.hpp"
#include "widgets/common/card.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/notice.hpp"
#include "widgets/common/wrapping.hpp"
#include "widgets/step/step_views.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {

QWidget* StepPage::buildCodeCard() {
    file_ = makeMenuButton(tr("Files and examples"), ButtonLook::Tab);
    file_->setObjectName("Files");
    connect(file_->menu(), &QMenu::aboutToShow, this, &StepPage::fillFileMenu);
    build_ = new SegmentedButtons({tr("As written"), tr("Optimised")}, ButtonLook::Compact);
    connect(build_, &SegmentedButtons::chosen, this, [this](int index) {
        session_.change([&](engine::Setup& setup) { setup.build = static_cast<BuildMode>(index); });
    });
    ptx_ = makeButton(tr("PTX"), ButtonLook::Compact);
    ptx_->setCheckable(true);
    connect(ptx_, &QPushButton::clicked, this, &StepPage::showControls);

    auto* card = new Card;
    card->header()->addWidget(file_);
    card->header()->addStretch(1);
    card->header()->addWidget(build_);
    card->header()->addWidget(ptx_);
    card->body()->addWidget(launch_);
    card->body()->addWidget(&document_.notice());
    card->body()->addWidget(code_, 1);
    card->body()->addWidget(buildTools());
    return card;
}

QWidget* StepPage::buildTools() {
    order_ = new ChoiceButton(
        {tr("First warp first"), tr("Last warp first"), tr("Warps take turns"), tr("Shuffled warps")},
        ButtonLook::Tab);
    order_->setAccessibleName(tr("Order of the warps"));
    connect(order_, &ChoiceButton::chosen, this, [this](int index) {
        const auto order = static_cast<emulator::WarpOrder>(index);
        session_.change([&](engine::Setup& setup) {
            if (std::exchange(setup.order, order) == order && order == emulator::WarpOrder::Shuffled)
                ++setup.seed;
        });
    });
    counters_ = new ChoiceButton({tr("No counters"), tr("Memory cost"), tr("Instructions"),
                                  tr("Active lanes"), tr("Branches split"), tr("Operations")},
                                 ButtonLook::Tab);
    counters_->setAccessibleName(tr("Counters beside the lines"));
    connect(counters_, &ChoiceButton::chosen, this, &StepPage::showControls);
    compare_ = makeMenuButton(tr("Compare"), ButtonLook::Tab);
    connect(compare_->menu(), &QMenu::aboutToShow, this, &StepPage::fillCompareMenu);
    speed_ = makeButton(tr("Speed ›"), ButtonLook::Tab);
    speed_->setAccessibleName(tr("Model the time of this launch"));
    onGpu_ = makeButton(tr("Run on GPU"), ButtonLook::Compact);
    onGpu_->hide();

    auto* tools = new QWidget;
    auto* row = new WrappingRow(tools);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (QWidget* tool : QList<QWidget*>{order_, counters_, compare_, speed_}) row->addWidget(tool);
    row->addStretch(1);
    row->addWidget(onGpu_);
    return tools;
}

void StepPage::addPageActions() {
    fileActions_ << onlyOnDesktop(addAction(tr("New &kernel"), tr("Ctrl+N"), this, [this] {
        take({.setup = {.example = "kernel"}});
        code_->editor().setFocus();
    }));
    fileActions_ << onlyOnDesktop(addAction(tr("&Save"), tr("Ctrl+S"), this, [this] { save(false); }));
    fileActions_ << addAction(tr("Save as…"), tr("Ctrl+Shift+S"), this, [this] { save(true); });
    addAction(tr("&Find"), tr("Ctrl+F"), this, [this] { code_->find(); });
    addAction(tr("&Edit the launch"), tr("Ctrl+L"), launch_, &LaunchPanel::toggleFields);
    addAction(tr("Go to the code or the timeline"), tr("Ctrl+E"), this,
              [this] { code_->editor().hasFocus() ? time_->setFocus() : code_->editor().setFocus(); });
    addAction(tr("Run again"), tr("Ctrl+R"), &session_, &StepSession::run);
    QAction* onGpu = onlyOnDesktop(addAction(tr("Run on GP&U"), tr("Ctrl+G"), this, [this] {
        if (!gpu::detectGpu().ready())
            return code_->notice().say(QString::fromStdString(gpu::detectGpu().problem.text()),
                                       Notice::Tone::Warning);
        if (session_.shown() && session_.shown() == session_.latest() && !isBusy())
            gpu_->offer(session_.shown());
    }));
    connect(onGpu_, &QPushButton::clicked, onGpu, &QAction::trigger);
    QAction* timeIt = addAction(tr("Model its ti&me"), tr("Ctrl+T"), this, [this] {
        if (typing_) takeEdit();
        StepRequest request = handOver(session_.setup(), document_);
        request.isForSpeed = true;
        emit stepRequested(std::make_shared<const StepRequest>(std::move(request)));
    });
    connect(speed_, &QPushButton::clicked, timeIt, &QAction::trigger);
    addAction(tr("Set or clear a &breakpoint"), Qt::Key_F9, this,
              [this] { breakpoints_->toggle(code_->editor().cursorLine()); });
    addAction(tr("&Limit the breakpoint…"), tr("Shift+F9"), this,
              [this] { breakpoints_->askForLimits(code_->editor().cursorLine()); });

    auto* moves = new QMenu(tr("S&tep"), this);
    moves->addActions(time_->moves());
    addAction(moves->menuAction());
}

void StepPage::fillCompareMenu() {
    QMenu* menu = compare_->menu();
    menu->clear();
    if (!session_.shown()) return;
    const auto offer = [this, menu](QString text, const std::optional<engine::SetupChange>& version) {
        menu->addAction(text.replace('&', "&&"), this, [this, version] { compareWith(version); });
    };
    for (const engine::NamedLaunch& launch : session_.shown()->launches)
        if (launch.title != session_.shown()->launch->title)
            offer(QString::fromStdString(shownTitle(launch)),
                  engine::SetupChange{.launch = {launch.title, launch.call.kernel}, .choosesLaunch = true});
    menu->addSeparator();
    const bool asWritten = session_.setup().build == BuildMode::AsWritten;
    offer(asWritten ? tr("The optimised build") : tr("The build as written"),
          engine::SetupChange{.build = asWritten ? BuildMode::Optimised : BuildMode::AsWritten});
    offer(tr("This version, while I edit"), changeTo(session_.shown()->setup));
    if (session_.otherVersion()) offer(tr("Nothing"), std::nullopt);
}

void StepPage::compareWith(std::optional<engine::SetupChange> version) {
    const bool wasComparing = session_.otherVersion().has_value();
    if (!wasComparing)
        comparison_->showBy(trace::showsAlgorithm(views_->shown()) ? std::optional(views_->shown())
                                                                   : std::nullopt);
    session_.compareWith(std::move(version));
    showControls();
    if (session_.otherVersion() && !wasComparing) code_->scrollToKernel();
    session_.goTo({});
}

void StepPage::showControls() {
    const bool comparing = session_.otherVersion().has_value();
    const auto chosen = static_cast<CounterKind>(counters_->current());
    const CounterKind counters = comparing && chosen == CounterKind::None ? CounterKind::Memory : chosen;
    build_->setCurrent(static_cast<int>(session_.setup().build));
    build_->setVisible(!session_.setup().isPtx());
    ptx_->setVisible(!session_.setup().isPtx());
    order_->setCurrent(static_cast<int>(session_.setup().order));
    code_->setCounters(counters);
    comparison_->setCounters(counters);
    const bool showsPtx = ptx_->isChecked() && !session_.setup().isPtx();
    if (showsPtx != code_->showsPtx()) code_->showPtx(showsPtx);

    const bool comparesPictures = comparing && comparison_->shownBy(),
               comparesCode = comparing && !comparesPictures;
    if (comparesCode && !time_->isHidden()) time_->pause();
    if (comparesCode && time_->hasFocus()) code_->editor().setFocus();
    if (comparing != views_->isHidden()) code_->showStep(!comparing);
    views_->setHidden(comparing);
    time_->setHidden(comparesCode);
    sides_->setHidden(comparesPictures);
    comparison_->codeCard()->setHidden(!comparesCode);
    comparison_->pictures()->setHidden(!comparesPictures);
    comparison_->totals()->setHidden(!comparing);
    const int share = showsPtx                                         ? 58
                      : comparing                                      ? 50
                      : counters != CounterKind::None || isProjected() ? 49
                                                                       : 45;
    // Sizes that are too large are shared out in proportion.
    if (std::exchange(codeShare_, share) != share)
        sides_->setSizes({100 * share, 100 * (100 - share), 100 * (100 - share)});
}

}  // namespace warpglass
