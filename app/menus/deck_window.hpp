#pragma once

#include <QCoreApplication>
#include <QDialog>
#include <QTimer>
#include <functional>

#include "app/jobs/job.hpp"
#include "app/menus/deck_store.hpp"

class QBoxLayout;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;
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
    DeckWindow(MainWindow& window, Exporter& exporter, const std::function<void()>& present,
               const std::function<void()>& copyLink);
    ~DeckWindow() override;

    /// `origin` is as for DeckStore. Neither the page nor this window is shown.
    void load(const presenting::Deck& deck, const QString& origin);
    /// Shows this window, and the chosen slide on the page.
    void showDeck();
    void bringToFront();
    /// Reads the file again if another program has changed it, unless changes made here are still unsaved.
    void followFile();
    /// They start hidden, as others may be looking.
    void setAnswersShown(bool shown);
    /// Adds the open page as a slide after the chosen one.
    void addPage();
    /// Chooses a slide, and leaves the page as it is.
    void select(std::size_t slide);

    const presenting::Deck& deck() const { return deck_; }
    std::size_t currentSlide() const { return current_; }
    /// Saves first, so that a new deck has one.
    QString origin();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Saved {
        DeckStore store;
        Result<std::optional<Error>> obstacle;
    };

    // deck_window_layout.cpp
    QBoxLayout* buildList();
    QWidget* buildFields();
    QBoxLayout* buildFoot(const std::function<void()>& present, const std::function<void()>& copyLink);
    QPushButton* addButton(QBoxLayout& row, const QString& text, const std::function<void()>& act);

    void showSlides();
    void showScene(bool isRevealed);
    void readFields();
    void addText();
    void addOrRemoveFigure();
    void keepPage(bool asAnswer);
    void keepScene(const QJsonObject& scene, bool asAnswer);
    void moveSlide(int by);
    void removeSlide();
    void restoreSlide();
    void noteChange();
    void tell(const QString& status, bool isProblem = false);
    void tellSaved();
    void saveIfChanged();
    void save();
    void reportSaving(const Result<std::optional<Error>>& saved);
    void saveAs();
    void saveHandout(bool withAnswers);

    MainWindow& window_;
    Exporter& exporter_;
    presenting::Deck deck_;
    std::vector<presenting::Slide> removed_;
    DeckStore store_;
    std::size_t current_ = 0;
    bool isFilling_ = false, hasFailedToSave_ = false;
    QTimer unsaved_;

    QListWidget* list_ = nullptr;
    QWidget* fields_ = nullptr;
    QLineEdit *deckTitle_ = nullptr, *title_ = nullptr;
    QPlainTextEdit *text_ = nullptr, *question_ = nullptr, *answer_ = nullptr, *notes_ = nullptr;
    QSpinBox *steps_ = nullptr, *view_ = nullptr;
    QFormLayout* form_ = nullptr;
    QPushButton *showAnswers_ = nullptr, *dropAnswerScene_ = nullptr, *figure_ = nullptr, *asScene_ = nullptr;
    Label* status_ = nullptr;
    Job<Saved> saving_;
};

}  // namespace menus
}  // namespace warpglass
