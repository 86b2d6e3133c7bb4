#include "app/menus/deck_window.hpp"

#include <QEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

#include "app/menus/exporter.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/dialogs.hpp"
#include "app/window/main_window.hpp"
#include "core/base/files.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::menus {
namespace {

QString listedTitle(std::size_t index, const presenting::Slide& slide) {
    return QString::number(index + 1) + ". " + slide.title;
}

}  // namespace

DeckWindow::~DeckWindow() {
    saveIfChanged();
}

void DeckWindow::load(const presenting::Deck& deck, const QString& origin) {
    saveIfChanged();
    deck_ = deck;
    store_ = DeckStore(origin);
    current_ = 0;
    hasFailedToSave_ = false;
    removed_.clear();
    tell(!store_.isLasting() ? tr("Set a page up, and add it. Changes are saved as you go.")
                             : tr("Changes are saved in %1").arg(store_.place()));
    for (std::size_t index = deck.slides.size(); index-- > 0;)
        for (const bool isRevealed : {true, false})
            if (const QString page = sceneAt(deck, {index, isRevealed})["page"].toString();
                !page.isEmpty() && !window_.pageIds().contains(page, Qt::CaseInsensitive))
                tell(tr("Slide %1: there is no page \"%2\".").arg(QString::number(index + 1), page.left(40)),
                     true);
    setAnswersShown(deck.slides.empty());
    showSlides();
}

void DeckWindow::showDeck() {
    showScene(false);
    bringToFront();
}

void DeckWindow::bringToFront() {
    show();
    raise();
    activateWindow();
}

void DeckWindow::followFile() {
    if (unsaved_.isActive() || saving_.isBusy() || hasFailedToSave_ || !store_.hasChangedOnDisk()) return;
    const Result<presenting::Deck> read = presenting::readDeck(store_.path());
    if (!read) return tell(QString::fromStdString(read.error().text()), true);
    const std::size_t slide = current_;
    load(*read, store_.path());
    select(slide);
}

void DeckWindow::setAnswersShown(bool shown) {
    showAnswers_->setChecked(shown);
    for (QWidget* field : {answer_, notes_}) form_->setRowVisible(field, shown);
}

QString DeckWindow::origin() {
    saveIfChanged();
    return store_.origin();
}

bool DeckWindow::eventFilter(QObject* watched, QEvent* event) {
    if (watched == this && event->type() == QEvent::WindowActivate) followFile();
    // A desktop puts a window that is shown later on top, even of its own dialog.
    if (watched == &window_ && event->type() == QEvent::Show && !event->spontaneous())
        QTimer::singleShot(0, this, [this] {
            if (!isVisible()) return;
            hide();
            show();
        });
    return false;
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
    text_->setPlainText(shown.text);
    figure_->setText(shown.figure.isEmpty() ? tr("Add a figure…") : tr("Remove the figure"));
    const bool isText = !isEmpty && shown.scene.isEmpty();
    for (QWidget* field : QList<QWidget*>{text_, figure_}) form_->setRowVisible(field, isText);
    for (QWidget* field : {steps_, view_}) form_->setRowVisible(field, !isText);
    asScene_->setVisible(!isText);
    dropAnswerScene_->setVisible(!shown.answerScene.isEmpty());
}

void DeckWindow::showScene(bool isRevealed) {
    if (deck_.slides.empty() || sceneAt(deck_, {current_, isRevealed}).isEmpty()) return;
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
        slide.text = text_->toPlainText();
        slide.steps = steps_->value();
        slide.view = view_->value();
        list_->item(static_cast<int>(current_))->setText(listedTitle(current_, slide));
    }
    if (deck_ != before) unsaved_.start();
}

void DeckWindow::addPage() {
    const auto add = [this, title = window_.currentPage()->accessibleName()](const QJsonObject& scene) {
        followFile();
        removed_.push_back({.title = title, .scene = scene});
        restoreSlide();
        setAnswersShown(true);
        bringToFront();
        title_->selectAll();
        title_->setFocus();
    };
    window_.inBackground(tr("Adding the slide…"), window_.prepareScene(), this, add);
}

void DeckWindow::addText() {
    followFile();
    removed_.push_back({.title = tr("Text")});
    restoreSlide();
    title_->selectAll();
    title_->setFocus();
}

void DeckWindow::addOrRemoveFigure() {
    if (QByteArray& figure = deck_.slides[current_].figure; !figure.isEmpty()) {
        removed_.push_back(deck_.slides[current_]);
        figure.clear();
        return noteChange();
    }
    askWhatToOpen(
        *this, {tr("Add a figure"), {tr("Pictures (*.png *.jpg *.jpeg)")}}, [this](const QString& path) {
            const Result<QByteArray> figure = readFile(path.toStdString(), presenting::mostFigureBytes)
                                                  .map(QByteArray::fromStdString)
                                                  .and_then(presenting::checkedFigure);
            if (!figure) return showErrorBox(*this, tr("Deck"), figure.error());
            if (deck_.slides.empty() || !deck_.slides[current_].scene.isEmpty()) return;
            deck_.slides[current_].figure = *figure;
            noteChange();
        });
}

void DeckWindow::keepPage(bool asAnswer) {
    window_.inBackground(
        tr("Changing the slide…"), window_.prepareScene(), this,
        [this, asAnswer, slide = current_, title = deck_.slides[current_].title](const QJsonObject& scene) {
            if (slide >= deck_.slides.size() || deck_.slides[slide].title != title) return;
            select(slide);
            keepScene(scene, asAnswer);
        });
}

void DeckWindow::keepScene(const QJsonObject& scene, bool asAnswer) {
    presenting::Slide& slide = deck_.slides[current_];
    (asAnswer ? slide.answerScene : slide.scene) = scene;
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

void DeckWindow::tell(const QString& status, bool isProblem) {
    status_->setColour(isProblem ? &Theme::bad : &Theme::muted);
    status_->setText(status);
}

void DeckWindow::tellSaved() {
    hasFailedToSave_ = false;
    tell(tr("Saved in %1").arg(store_.place()));
    emit window_.fileUsed(store_.path());
}

void DeckWindow::saveIfChanged() {
    constexpr std::chrono::hours forEver{24};
    saving_.finishWithin(forEver);
    if (unsaved_.isActive() || hasFailedToSave_) save();
    saving_.finishWithin(forEver);
}

void DeckWindow::save() {
    // Each save starts from what the one before has left on the disk.
    if (saving_.isBusy()) return unsaved_.start();
    unsaved_.stop();
    const auto write = [store = store_, deck = deck_](const JobContext&) {
        Saved saved{store};
        saved.obstacle = saved.store.save(deck);
        return saved;
    };
    saving_.enqueue(write, [this](const Saved& saved) {
        store_ = saved.store;
        reportSaving(saved.obstacle);
    });
    saving_.finishWithin(std::chrono::milliseconds(25));
}

void DeckWindow::reportSaving(const Result<std::optional<Error>>& saved) {
    if (!saved) {
        tell(tr("Not saved. %1").arg(QString::fromStdString(saved.error().text())), true);
        if (!std::exchange(hasFailedToSave_, true))
            showErrorBox(*this, tr("Deck"), {status_->text().toStdString()});
        return;
    }
    tellSaved();
    if (const std::optional<Error>& obstacle = *saved)
        showErrorBox(
            *this, tr("Deck"),
            {obstacle->text(), tr("Your changes are saved in %1 instead.").arg(store_.path()).toStdString()});
}

void DeckWindow::saveAs() {
    askWhereToSave(*this, {tr("Save"), {tr("Decks (*.%1)").arg(presenting::deckSuffix)}},
                   [this](const QString& path) {
                       saveIfChanged();
                       const Result<void> saved = store_.saveAs(deck_, path);
                       saved ? tellSaved() : showErrorBox(*this, tr("Deck"), saved.error());
                   });
}

void DeckWindow::saveHandout(bool withAnswers) {
    askWhereToSave(*this, {tr("Save"), {tr("Handouts (*.pdf)")}}, [this, withAnswers](const QString& path) {
        exporter_.render([deck = deck_] { return deckValue(deck); }, presenting::deckSuffix,
                         withAnswers ? QStringList{"--answers"} : QStringList(), path);
    });
}

}  // namespace warpglass::menus
