#include "app/menus/deck_window.hpp"

#include <QDateTime>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QStandardPaths>

#include "app/menus/exporter.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/dialogs.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::menus {
namespace {

QString newDeckPath() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/decks");
    folder.mkpath(".");
    QString name = QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss");
    const auto path = [&] { return folder.filePath(name + '.' + presenting::deckSuffix); };
    while (QFile::exists(path())) name += '+';
    return path();
}

QString listedTitle(std::size_t index, const presenting::Slide& slide) {
    return QString::number(index + 1) + ". " + slide.title;
}

}  // namespace

DeckWindow::~DeckWindow() {
    if (unsaved_.isActive() || hasFailedToSave_) save();
}

void DeckWindow::open(const presenting::Deck& deck, const QString& path) {
    if (unsaved_.isActive() || hasFailedToSave_) save();
    deck_ = deck;
    path_ = path;
    current_ = 0;
    hasFailedToSave_ = false;
    removed_.clear();
    status_->setColour(&Theme::muted);
    status_->setText(path.isEmpty() ? tr("Set a page up, and add it. Changes are saved as you go.")
                                    : tr("Changes are saved in %1").arg(path));
    showSlides();
    showScene(false);
    show();
}

void DeckWindow::showSlides() {
    const QScopedValueRollback filling(isFilling_, true);
    deckTitle_->setText(deck_.title);
    list_->clear();
    for (std::size_t index = 0; index < deck_.slides.size(); ++index)
        list_->addItem(listedTitle(index, deck_.slides[index]));
    select(current_);
}

void DeckWindow::select(std::size_t slide) {
    const QScopedValueRollback filling(isFilling_, true);
    const bool isEmpty = deck_.slides.empty();
    current_ = isEmpty ? 0 : std::min(slide, deck_.slides.size() - 1);
    const presenting::Slide shown = isEmpty ? presenting::Slide() : deck_.slides[current_];
    fields_->setEnabled(!isEmpty);
    list_->setCurrentRow(static_cast<int>(current_));
    title_->setText(shown.title);
    question_->setPlainText(shown.question);
    answer_->setPlainText(shown.answer);
    notes_->setPlainText(shown.notes);
    steps_->setValue(shown.steps);
    view_->setValue(shown.view);
}

void DeckWindow::showScene(bool isRevealed) {
    if (deck_.slides.empty()) return;
    if (const auto opened = window_.openScene(sceneAt(deck_, {current_, isRevealed})); !opened)
        window_.showError(tr("Deck"), opened.error());
}

void DeckWindow::readFields() {
    if (isFilling_) return;
    const presenting::Deck before = deck_;
    deck_.title = deckTitle_->text();
    if (!deck_.slides.empty()) {
        presenting::Slide& slide = deck_.slides[current_];
        slide.title = title_->text();
        slide.question = question_->toPlainText();
        slide.answer = answer_->toPlainText();
        slide.notes = notes_->toPlainText();
        slide.steps = steps_->value();
        slide.view = view_->value();
        list_->item(static_cast<int>(current_))->setText(listedTitle(current_, slide));
    }
    if (deck_ != before) unsaved_.start();
}

void DeckWindow::addPage() {
    removed_.push_back({.title = window_.currentPage()->accessibleName(), .scene = window_.currentScene()});
    restoreSlide();
    show();
    title_->selectAll();
    title_->setFocus();
}

void DeckWindow::keepPage(bool asAnswer) {
    presenting::Slide& slide = deck_.slides[current_];
    (asAnswer ? slide.answerScene : slide.scene) = window_.currentScene();
    noteChange();
}

void DeckWindow::moveSlide(int by) {
    const std::size_t place = current_ + by;
    if (deck_.slides.empty() || place >= deck_.slides.size()) return;
    std::swap(deck_.slides[current_], deck_.slides[place]);
    current_ = place;
    noteChange();
}

void DeckWindow::removeSlide() {
    if (deck_.slides.empty()) return;
    removed_.push_back(deck_.slides[current_]);
    deck_.slides.erase(deck_.slides.begin() + current_);
    noteChange();
    showScene(false);
}

void DeckWindow::restoreSlide() {
    if (removed_.empty()) return;
    if (deck_.slides.size() >= presenting::mostSlides)
        return window_.showError(
            tr("Deck"), {tr("A deck holds at most %1 slides.").arg(presenting::mostSlides).toStdString()});
    if (!deck_.slides.empty()) ++current_;
    deck_.slides.insert(deck_.slides.begin() + current_, removed_.back());
    removed_.pop_back();
    noteChange();
}

void DeckWindow::noteChange() {
    showSlides();
    save();
}

Result<void> DeckWindow::saveIn(const QString& path) {
    return writeScene(path, deckValue(deck_)).map([&] {
        path_ = path;
        hasFailedToSave_ = false;
        status_->setColour(&Theme::muted);
        status_->setText(tr("Saved in %1").arg(path));
        emit window_.fileUsed(path);
    });
}

void DeckWindow::save() {
    unsaved_.stop();
    const Result<void> saved = saveIn(path_.isEmpty() ? newDeckPath() : path_);
    if (saved) return;
    const QString why = QString::fromStdString(saved.error().text());
    // A deck from a course's folder is often read-only.
    if (!path_.isEmpty() && saveIn(newDeckPath()))
        return showErrorBox(
            *this, tr("Deck"),
            {why.toStdString(), tr("Your changes are saved in %1 instead.").arg(path_).toStdString()});
    status_->setColour(&Theme::bad);
    status_->setText(tr("Not saved. %1").arg(why));
    if (!std::exchange(hasFailedToSave_, true))
        showErrorBox(*this, tr("Deck"), {status_->text().toStdString()});
}

void DeckWindow::saveAs() {
    askWhereToSave(*this, {tr("Save"), {tr("Decks (*.%1)").arg(presenting::deckSuffix)}},
                   [this](const QString& path) {
                       if (const auto saved = saveIn(path); !saved)
                           showErrorBox(*this, tr("Deck"), saved.error());
                   });
}

void DeckWindow::saveHandout(bool withAnswers) {
    askWhereToSave(*this, {tr("Save"), {tr("Handouts (*.pdf)")}}, [this, withAnswers](const QString& path) {
        exporter_.render(deckValue(deck_), presenting::deckSuffix,
                         withAnswers ? QStringList{"--answers"} : QStringList(), path);
    });
}

}  // namespace warpglass::menus
