#include "app/window/main_window.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <QStackedWidget>
#include <algorithm>
#include <cmath>

#include "app/document/draft_keeper.hpp"
#include "app/document/work_store.hpp"
#include "app/scene/step_request.hpp"
#include "app/window/dialogs.hpp"
#include "app/window/top_bar.hpp"
#include "app/window/window_client.hpp"
#include "core/platform/machine.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/keyboard.hpp"
#include "widgets/common/speech.hpp"
#include "widgets/common/tab_order.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr double smallestScale = 0.8, largestScale = 3, scaleStep = 0.1;
// At scale 1, a side panel and a page are at ease in this width.
constexpr double widthWithSidePanel = 1600, strongestShrink = 0.64;
constexpr int resizePauseMs = 150;
constexpr const char* firstStartPage = "course";

QStringList titlesOf(const std::vector<PageEntry>& entries) {
    QStringList titles;
    for (const PageEntry& entry : entries) titles << entry.title;
    return titles;
}

}  // namespace

MainWindow::MainWindow(std::vector<PageEntry> pages, QSettings* settings)
    : entries_(std::move(pages)),
      pages_(entries_.size()),
      settings_(settings),
      work_(std::make_unique<WorkStore>(settings)) {
    describeWidgetsToScreenReaders();
    guideKeyboard();
    const bool dark = settings_ != nullptr && settings_->value("theme") == "dark";
    const double scale = settings_ != nullptr ? settings_->value("textScale").toDouble() : 1;
    applyTheme(makeTheme(dark ? ThemeMode::Dark : ThemeMode::Light,
                         scale >= smallestScale && scale <= largestScale ? scale : 1));

    topBar_ = new TopBar(titlesOf(entries_));
    stack_ = new QStackedWidget;
    setMenuWidget(topBar_);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(buildProblemStrip());
    column->addLayout(sides_ = new QHBoxLayout, 1);
    sides_->setContentsMargins({});
    sides_->setSpacing(0);
    sides_->addWidget(stack_, 1);
    resized_.setSingleShot(true);
    connect(&resized_, &QTimer::timeout, this, &MainWindow::makeRoom);
    setAcceptDrops(true);
    setTier({});
    buildMenu();
    connect(topBar_->tabs(), &SegmentedButtons::chosen, this, &MainWindow::showPage);
    // So that after a crash the window opens where the typing was.
    connect(&work_->drafts(), &DraftStore::workMoved, this, &MainWindow::rememberOpenPage,
            Qt::QueuedConnection);

    resize(1280, 720);
    if (settings_ != nullptr) restoreGeometry(settings_->value("geometry").toByteArray());
}

MainWindow::~MainWindow() = default;

Result<Page*> MainWindow::openPage(const QString& id) {
    const QString wanted =
        id.isEmpty() && settings_ != nullptr ? settings_->value("page", firstStartPage).toString() : id;
    QStringList known;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].id.compare(wanted, Qt::CaseInsensitive) == 0) return showPage(index);
        known << entries_[index].id;
    }
    if (id.isEmpty() && !entries_.empty()) return showPage(0);
    return fail(tr("There is no page \"%1\".").arg(id).toStdString(),
                tr("Choose one of %1.").arg(known.join(", ")).toStdString());
}

void MainWindow::addCommands(const QList<QAction*>& commands) {
    constexpr qsizetype fileEntries = 2;
    windowActions_ = windowActions_.first(fileEntries) + commands + windowActions_.sliced(fileEntries);
    addActions(commands);
}

void MainWindow::addStrip(QWidget* strip) {
    static_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, strip);
}

QString MainWindow::currentPageId() const {
    if (currentPage() == nullptr) return {};
    return entries_[std::ranges::find(pages_, currentPage()) - pages_.begin()].id;
}

QStringList MainWindow::pageIds() const {
    QStringList ids;
    for (const PageEntry& entry : entries_) ids << entry.id;
    return ids;
}

Page& MainWindow::page(const QString& id) {
    const auto index = static_cast<std::size_t>(pageIds().indexOf(id));
    if (pages_.at(index) == nullptr) buildPage(index);
    return *pages_[index];
}

Page* MainWindow::currentPage() const {
    return static_cast<Page*>(stack_->currentWidget());
}

void MainWindow::setTier(const QString& tier) {
    setWindowTitle(tier.isEmpty() ? QStringLiteral("Warpglass") : tr("Warpglass — %1").arg(tier));
}

void MainWindow::coverPages(QWidget* cover) {
    if (cover == cover_) return;
    if (cover_ != nullptr) cover_->hide();
    cover_ = cover;
    stack_->setHidden(cover != nullptr);
    if (cover == nullptr) return;
    if (sides_->indexOf(cover) < 0) sides_->addWidget(cover, 1);
    cover->show();
}

void MainWindow::showSidePanel(QWidget* panel) {
    if (panel == sidePanel_) return;
    if (QWidget* before = std::exchange(sidePanel_, panel)) {
        before->hide();
        sides_->removeWidget(before);
    }
    topBar_->menuButton()->menu()->clear();
    makeRoom();
    if (panel == nullptr) return;
    sides_->insertWidget(0, panel);
    panel->show();
    emit sidePanelShown();
}

void MainWindow::makeRoom() {
    const double fitting =
        std::clamp(std::round(25 * width() / widthWithSidePanel) / 25, strongestShrink, 1.0);
    const double wanted = textScale(), shrink = sidePanel_ != nullptr && !isProjected() ? fitting : 1;
    if (std::exchange(shrink_, shrink) != shrink) setTextScale(wanted);
}

double MainWindow::textScale() const {
    return std::round(100 * theme().scale / shrink_) / 100;
}

void MainWindow::setTextScale(double scale) {
    applyTheme(makeTheme(theme().mode, shrink_ * std::clamp(scale, smallestScale, largestScale)));
}

bool MainWindow::focusNextPrevChild(bool next) {
    return moveFocusAlongLayout(*this, next);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    if (sidePanel_ != nullptr) resized_.start(resizePauseMs);
}

void MainWindow::addChore(const QString& activity, const Deferred<std::function<void()>>& work) {
    activity_ = activity;
    chores_.enqueue([work](const JobContext&) { return work(); },
                    [this](const std::function<void()>& finish) {
                        showStatus();
                        finish();
                    });
    // Most chores are over at once, and a status that only flickers would be a distraction.
    if (!chores_.finishWithin(std::chrono::milliseconds(25))) showStatus();
}

void MainWindow::showStatus() {
    if (chores_.isBusy())
        topBar_->setStatus({activity_, PageStatus::Tone::Busy});
    else if (currentPage() != nullptr)
        topBar_->setStatus(currentPage()->status());
}

void MainWindow::showError(const QString& title, const Error& error) {
    showErrorBox(*this, title, error);
}

Page* MainWindow::showPage(std::size_t index) {
    if (pages_[index] == nullptr) buildPage(index);
    Page* page = pages_[index];
    // A hidden page may still claim the room that it needed with larger text, which would push the window off
    // the screen.
    for (Page* other : pages_)
        if (other != nullptr && other != page)
            other->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stack_->setCurrentWidget(page);
    if (page->sizePolicy().verticalPolicy() == QSizePolicy::Ignored) {
        settleLayouts();
        page->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    }
    topBar_->tabs()->setCurrent(static_cast<int>(index));
    showStatus();
    page->setFocus();
    return page;
}

void MainWindow::buildPage(std::size_t index) {
    Page* page = pages_[index] = entries_[index].make();
    page->setAccessibleName(entries_[index].title);
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    if (DraftKeeper* drafts = page->drafts()) drafts->attach(work_->drafts(), entries_[index].id);
    if (auto* client = dynamic_cast<WindowClient*>(page)) client->joinWindow(*this);
    if (settings_ != nullptr) page->resume(work_->pageState(entries_[index].id));
    stack_->addWidget(page);
    connect(page, &Page::statusChanged, this, &MainWindow::showStatus);
    connect(page, &Page::stepRequested, this, [this](const std::shared_ptr<const StepRequest>& request) {
        if (const auto opened = openPage(request->isForSpeed ? "speed" : "step")) (*opened)->take(*request);
    });
    connect(page, &Page::openRequested, this, [this](const QString& id, const QJsonObject& state) {
        if (const auto opened = openPage(id)) (*opened)->setState(state);
    });
}

void MainWindow::buildMenu() {
    const auto add = [this](QMenu* menu, const QString& text, const QList<QKeySequence>& keys, auto act) {
        auto* action = new QAction(text, this);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, this, act);
        addAction(action);
        menu != nullptr ? menu->addAction(action) : windowActions_.append(action);
        return action;
    };
    auto* go = new QMenu(tr("&Go to"), this);
    auto* view = new QMenu(tr("&View"), this);
    add(nullptr, tr("&Open…"), {tr("Ctrl+O")}, [this] { askToOpen(); });
    add(nullptr, tr("Save the sce&ne…"), {tr("Ctrl+Alt+S")}, [this] { askToSaveScene(); });
    windowActions_ << go->menuAction() << view->menuAction();
    for (std::size_t index = 0; index < entries_.size(); ++index)
        add(go, entries_[index].title, {QKeySequence(QString("Ctrl+%1").arg(index + 1))},
            [this, index] { showPage(index); });
    add(view, tr("Light or &dark"), {tr("Ctrl+Shift+D")}, [] {
        applyTheme(
            makeTheme(theme().mode == ThemeMode::Dark ? ThemeMode::Light : ThemeMode::Dark, theme().scale));
    });
    add(view, tr("&Larger text"), {tr("Ctrl++"), tr("Ctrl+=")},
        [this] { setTextScale(textScale() + scaleStep); });
    add(view, tr("&Smaller text"), {tr("Ctrl+-")}, [this] { setTextScale(textScale() - scaleStep); });
    add(view, tr("&Normal text"), {tr("Ctrl+0")}, [this] { setTextScale(1); });
    add(view, tr("&Full screen"), {Qt::Key_F11},
        [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    add(nullptr, tr("&About Warpglass"), {}, [this] { showAbout(); });
    onlyOnDesktop(add(nullptr, tr("&Quit"), {tr("Ctrl+Q")}, [this] { close(); }));

    connect(topBar_->menuButton()->menu(), &QMenu::aboutToShow, this, &MainWindow::fillMenu);
    connect(new QShortcut(tr("Alt+M"), this), &QShortcut::activated, topBar_->menuButton(),
            &QPushButton::showMenu);
    fillMenu();
}

void MainWindow::fillMenu() {
    QMenu* menu = topBar_->menuButton()->menu();
    // Otherwise the shortcuts of a page that is hidden would stay alive through the menu.
    connect(stack_, &QStackedWidget::currentChanged, menu, &QMenu::clear, Qt::UniqueConnection);
    menu->clear();
    if (currentPage() != nullptr) menu->addActions(currentPage()->actions());
    menu->addSeparator();
    if (sidePanel_ != nullptr) menu->addActions(sidePanel_->actions());
    menu->addSeparator();
    menu->addActions(windowActions_);
}

void MainWindow::showAbout() {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, tr("About Warpglass"),
        tr("Warpglass %1 shows what a CUDA launch does.\n\nIt is under the MIT licence, and uses Qt %2 "
           "(LGPL 3) and the fonts Inter and JetBrains Mono (SIL Open Font License).")
            .arg(WARPGLASS_VERSION, qVersion()),
        QMessageBox::Ok, this);
    if (!platform::isDesktop())
        connect(box->addButton(tr("Licences and source"), QMessageBox::HelpRole), &QPushButton::clicked,
                openAboutPage);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace warpglass
