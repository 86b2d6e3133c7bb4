#include "app/presenting/lecture.hpp"

#include <QGuiApplication>
#include <QScreen>

#include "app/presenting/notes_window.hpp"
#include "app/window/main_window.hpp"

namespace warpglass::presenting {
namespace {

void fillScreen(QWidget& window, QScreen& screen) {
    if (window.isVisible() && window.isFullScreen() && window.geometry() == screen.geometry()) return;
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(&screen);
    window.setGeometry(screen.geometry());
    window.showFullScreen();
}

}  // namespace

Lecture::Lecture(MainWindow& window, QString program)
    : window_(window), program_(std::move(program)), presenter_(window) {
    // The desktop needs a moment to rearrange itself.
    screensChanged_.setSingleShot(true);
    screensChanged_.setInterval(300);
    connect(&screensChanged_, &QTimer::timeout, this, &Lecture::placeWindows);
    for (const auto change : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qGuiApp, change, this, [this] { screensChanged_.start(); });
    connect(&presenter_, &Presenter::stopped, this, &Lecture::putBack);
}

Lecture::~Lecture() {
    presenter_.stop();
}

void Lecture::start(Deck deck, Screen first) {
    if (!presenter_.isPresenting()) geometry_ = window_.saveGeometry();
    presenter_.start(std::move(deck), first);
    notes_ = std::make_unique<NotesWindow>(presenter_, program_);
    placeWindows();
}

void Lecture::swapScreens() {
    isSwapped_ = !isSwapped_;
    placeWindows();
}

void Lecture::placeWindows() {
    QScreen* desk = QGuiApplication::primaryScreen();
    if (!presenter_.isPresenting() || desk == nullptr) return;
    QScreen* wall = desk;
    // A screen that mirrors the teacher's is no second one.
    for (QScreen* screen : QGuiApplication::screens())
        if (!screen->geometry().intersects(desk->geometry())) wall = screen;
    if (isSwapped_) std::swap(desk, wall);
    if (wall != desk && !presenter_.deck().slides.empty())
        fillScreen(*notes_, *desk);
    else
        notes_->hide();
    fillScreen(window_, *wall);
    window_.activateWindow();
}

void Lecture::putBack() {
    // The key that ended the lecture may be on its way to the notes.
    if (notes_) {
        notes_->hide();
        notes_.release()->deleteLater();
    }
    window_.setWindowState(Qt::WindowNoState);
    window_.restoreGeometry(geometry_);
}

}  // namespace warpglass::presenting
