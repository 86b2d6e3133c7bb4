#pragma once

#include <QCoreApplication>

#include "app/menus/deck_window.hpp"
#include "app/menus/exporter.hpp"
#include "app/presenting/lecture.hpp"
#include "app/scene/link.hpp"
#include "app/window/page.hpp"

namespace warpglass::course {
class LessonPanel;
}

namespace warpglass::menus {

/// The site that the program runs on. Both are empty on a desktop.
struct Site {
    QString address;
    /// Fetches a file of the site, and opens it.
    std::function<void(const QString& address)> fetch;
};

/// What the window offers on every page: presenting, decks, export, links, recent files and the list of keys.
/// It must go before the window does.
class Menus : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Menus)
public:
    /// `program` is the warpglass that draws in the background.
    Menus(MainWindow& window, const QString& program, Site site = {});

    /// A file, or the name of a built-in deck.
    Result<Page*> openDeck(const QString& pathOrName);
    /// Takes up the deck that was open last, if it can still be read. The page stays as it is.
    void resumeDeck();
    /// The deck whose window is open, or else the open lesson, or else the open page.
    void present();
    presenting::Presenter& presenter() { return lecture_.presenter(); }

    /// Offers links to the open deck, lesson and page.
    void copyLink();
    /// As with a received file, nothing of what it holds runs on the host.
    Result<void> follow(const LinkTarget& link);
    void followOrComplain(const QString& address);

private:
    QAction* command(const QString& text, const QKeySequence& keys, const std::function<void()>& act);
    QAction* buildDeckMenu();
    Result<Page*> showDeck(const presenting::Deck& deck, const QString& origin);
    void rememberDeck();
    /// False if none is open.
    bool presentLesson();
    void returnFromLecture();

    MainWindow& window_;
    Site site_;
    Exporter exporter_;
    DeckWindow decks_;
    bool presentsDeck_ = false;
    QPointer<course::LessonPanel> presentedLesson_;
    presenting::Lecture lecture_;
};

}  // namespace warpglass::menus
