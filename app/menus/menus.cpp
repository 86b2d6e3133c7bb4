#include "app/menus/menus.hpp"

#include <QMenu>
#include <QSettings>

#include "app/course/course_reader.hpp"
#include "app/menus/key_sheet.hpp"
#include "app/menus/recent_files.hpp"
#include "app/menus/reduced_motion.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/presenting/lesson_slides.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/desktop_only.hpp"

namespace warpglass::menus {

Menus::Menus(MainWindow& window, const QString& program, Site site)
    : window_(window),
      site_(std::move(site)),
      exporter_(window, program),
      decks_(
          window, exporter_, [this] { present(); }, [this] { copyLink(); }),
      lecture_(window, program) {
    window.addFileKind(presenting::deckSuffix, [this](const QString& path) { return openDeck(path); });
    window.addCommands({command(tr("Copy &link"), tr("Ctrl+Shift+L"), [this] { copyLink(); }),
                        makeRecentMenu(window)->menuAction(), exporter_.menu()->menuAction(),
                        command(tr("&Present"), Qt::Key_F5, [this] { present(); }), buildDeckMenu(),
                        makeReducedMotionSwitch(window),
                        command(tr("&Keys"), Qt::Key_F1, [this] { showKeySheet(window_); })});
    connect(&presenter(), &presenting::Presenter::stopped, this, &Menus::returnFromLecture);
    connect(&window, &MainWindow::valuesIgnored, this, [this](const QString& warning) {
        if (!presenter().isPresenting()) window_.showError(tr("Open"), {warning.toStdString()});
    });
    connect(&window, &MainWindow::remembering, this, &Menus::rememberDeck);
    connect(&window, &MainWindow::linkDropped, this, &Menus::followOrComplain);
    // A lesson that is chosen during a lecture is presented too, once it has been set up.
    connect(
        &window, &MainWindow::sidePanelShown, this,
        [this] {
            if (presenter().isPresenting()) presentLesson();
        },
        Qt::QueuedConnection);
}

QAction* Menus::command(const QString& text, const QKeySequence& keys, const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, act);
    window_.addAction(action);
    return action;
}

QAction* Menus::buildDeckMenu() {
    auto* menu = new QMenu(tr("&Decks"), &window_);
    menu->addAction(
        command(tr("&Add this page to the deck"), tr("Ctrl+Shift+A"), [this] { decks_.addPage(); }));
    menu->addAction(command(tr("&Show the deck"), tr("Ctrl+Shift+E"), [this] { decks_.bringToFront(); }));
    menu->addAction(command(tr("&New deck"), {}, [this] {
        decks_.load({}, {});
        decks_.bringToFront();
    }));
    QAction* swap = command(tr("S&wap the screens"), tr("Ctrl+Shift+W"), [this] { lecture_.swapScreens(); });
    swap->setShortcutContext(Qt::ApplicationShortcut);
    menu->addAction(onlyOnDesktop(swap));
    menu->addSeparator();
    const auto offer = [this](QMenu& list, const QString& title, const QString& name) {
        list.addAction(command(title, {}, [this, name] {
            if (const auto opened = openDeck(name); !opened) window_.showError(tr("Open"), opened.error());
        }));
    };
    const QMap<QString, QString> titles = presenting::builtInDecks();
    for (const QString& name : titles.keys()) offer(*menu, titles[name], name);
    QMenu* weeks = menu->addMenu(tr("The &course, week by week"));
    for (const QString& chapter : course::builtInChapters())
        offer(*weeks, chapter, QString("week-%1").arg(weeks->actions().size() + 1));
    return menu->menuAction();
}

Result<Page*> Menus::openDeck(const QString& pathOrName) {
    return presenting::readDeck(pathOrName).and_then([&](const presenting::Deck& deck) {
        return showDeck(deck, pathOrName);
    });
}

Result<Page*> Menus::showDeck(const presenting::Deck& deck, const QString& origin) {
    presenter().stop();
    window_.showSidePanel(nullptr);
    decks_.load(deck, origin);
    decks_.showDeck();
    return window_.currentPage() != nullptr ? window_.currentPage() : window_.openPage();
}

void Menus::resumeDeck() {
    const QSettings* settings = window_.settings();
    if (settings == nullptr) return;
    const QString origin = settings->value("deck/origin").toString();
    const Result<presenting::Deck> deck = presenting::readDeck(origin);
    if (!deck) return;
    decks_.load(*deck, origin);
    decks_.select(settings->value("deck/slide").toUInt());
    if (settings->value("deck/shown").toBool()) decks_.show();
}

void Menus::rememberDeck() {
    QSettings* settings = window_.settings();
    if (decks_.origin().isEmpty()) return;
    settings->setValue("deck/origin", decks_.origin());
    settings->setValue("deck/slide", static_cast<uint>(decks_.currentSlide()));
    settings->setValue("deck/shown", decks_.isVisible());
}

void Menus::present() {
    if (presenter().isPresenting()) return;
    presentsDeck_ = decks_.isVisible() && !decks_.deck().slides.empty();
    if (presentsDeck_) {
        decks_.followFile();
        decks_.setAnswersShown(false);
        decks_.hide();
        return lecture_.start(decks_.deck(), {decks_.currentSlide()});
    }
    if (!presentLesson()) lecture_.start({});
}

bool Menus::presentLesson() {
    auto* panel = qobject_cast<course::LessonPanel*>(window_.sidePanel());
    if (panel == nullptr) return false;
    presentsDeck_ = false;
    presentedLesson_ = panel;
    lecture_.start(presenting::deckOf(panel->lesson()),
                   {presenting::slideOfStep(panel->lesson(), panel->stop().step)});
    return true;
}

void Menus::returnFromLecture() {
    if (course::LessonPanel* panel = std::exchange(presentedLesson_, nullptr)) {
        const course::Stop shown = presenting::stopOfScreen(panel->lesson(), presenter().screen());
        if (shown != panel->stop()) panel->goTo(shown);
    }
    if (!std::exchange(presentsDeck_, false)) return;
    decks_.select(presenter().screen().slide);
    // Not if the lecture ended because the window is closing.
    QTimer::singleShot(0, this, [this] { decks_.setVisible(window_.isVisible()); });
}

}  // namespace warpglass::menus
