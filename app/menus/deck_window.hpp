#pragma once

#include <QCoreApplication>
#include <QDialog>
#include <QTimer>
#include <functional>

#include "app/presenting/deck.hpp"

class QBoxLayout;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QSpinBox;

namespace warpglass {

class Label;
class MainWindow;

namespace menus {

class Exporter;

/// The slides of a deck, beside the window that shows the chosen one. Every change is saved.
class DeckWindow : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(DeckWindow)
public:
    DeckWindow(MainWindow& window, Exporter& exporter, const std::function<void()>& present);
    ~DeckWindow() override;

    /// With no `path`, the first change makes a file in the user's data folder.
    void open(const presenting::Deck& deck, const QString& path);
    using QDialog::open;
    /// Adds the open page as a slide after the chosen one.
    void addPage();
    /// Chooses a slide, and leaves the page as it is.
    void select(std::size_t slide);

    const presenting::Deck& deck() const { return deck_; }
    std::size_t currentSlide() const { return current_; }

private:
    // deck_window_layout.cpp
    QBoxLayout* buildList();
    QWidget* buildFields();
    QBoxLayout* buildFoot(const std::function<void()>& present);
    void addButton(QBoxLayout& row, const QString& text, const std::function<void()>& act);

    void showSlides();
    void showScene(bool isRevealed);
    void readFields();
    void keepPage(bool asAnswer);
    void moveSlide(int by);
    void removeSlide();
    void restoreSlide();
    void noteChange();
    Result<void> saveIn(const QString& path);
    void save();
    void saveAs();
    void saveHandout(bool withAnswers);

    MainWindow& window_;
    Exporter& exporter_;
    presenting::Deck deck_;
    std::vector<presenting::Slide> removed_;
    QString path_;
    std::size_t current_ = 0;
    bool isFilling_ = false, hasFailedToSave_ = false;
    QTimer unsaved_;

    QListWidget* list_ = nullptr;
    QWidget* fields_ = nullptr;
    QLineEdit *deckTitle_ = nullptr, *title_ = nullptr;
    QPlainTextEdit *question_ = nullptr, *answer_ = nullptr, *notes_ = nullptr;
    QSpinBox *steps_ = nullptr, *view_ = nullptr;
    Label* status_ = nullptr;
};

}  // namespace menus
}  // namespace warpglass
