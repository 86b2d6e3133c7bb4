#pragma once

#include <QCoreApplication>

#include "app/menus/deck_window.hpp"
#include "app/menus/exporter.hpp"
#include "app/presenting/lecture.hpp"
#include "app/window/page.hpp"

namespace warpglass::course {
class LessonPanel;
}

namespace warpglass::menus {

/// What the window offers on every page: presenting, decks, export, recent files and the list of keys.
/// It must go before the window does.
class Menus : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Menus)
public:
    /// `program` is the warpglass that draws in the background.
    Menus(MainWindow& window, const QString& program);

    /// A file, or the name of a built-in deck.
    Result<Page*> openDeck(const QString& pathOrName);
    /// Takes up the deck that was open last, if it can still be read. The page stays as it is.
    void resumeDeck();
    /// The deck whose window is open, or else the open lesson, or else the open page.
    void present();
    presenting::Presenter& presenter() { return lecture_.presenter(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* command(const QString& text, const QKeySequence& keys, const std::function<void()>& act);
    QAction* buildDeckMenu();
    /// False if none is open.
    bool presentLesson();
    void returnFromLecture();

    MainWindow& window_;
    Exporter exporter_;
    DeckWindow decks_;
    bool presentsDeck_ = false;
    QPointer<course::LessonPanel> presentedLesson_;
    presenting::Lecture lecture_;
};

}  // namespace warpglass::menus
