// What the window keeps for its next run, and what it says when it cannot.
#include <QCloseEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "app/document/draft_keeper.hpp"
#include "app/document/work_store.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/notice.hpp"

namespace warpglass {

QSettings* MainWindow::progress() const {
    return work_->progress();
}

QWidget* MainWindow::buildProblemStrip() {
    auto* strip = new Notice("keeping");
    const auto tell = [this, strip] { strip->say(work_->problem(), Notice::Tone::Bad, {{tr("OK"), {}}}); };
    connect(work_.get(), &WorkStore::problemChanged, strip, tell);
    if (!work_->problem().isEmpty()) QTimer::singleShot(0, strip, tell);
    return strip;
}

void MainWindow::rememberOpenPage() {
    if (settings_ == nullptr || currentPage() == nullptr) return;
    settings_->setValue("page", currentPageId());
    work_->setPageState(currentPageId(), currentPage()->state());
}

QString MainWindow::remember() {
    if (settings_ == nullptr) return {};
    emit remembering();
    settings_->setValue("geometry", saveGeometry());
    settings_->setValue("theme", theme().mode == ThemeMode::Dark ? "dark" : "light");
    settings_->setValue("textScale", textScale());
    settings_->setValue("sidePanel", sidePanel_ != nullptr);
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        if (pages_[index] == nullptr) continue;
        if (pages_[index] == currentPage()) settings_->setValue("page", entries_[index].id);
        work_->setPageState(entries_[index].id, pages_[index]->state());
        if (DraftKeeper* drafts = pages_[index]->drafts()) drafts->keep();
    }
    return work_->writeBeforeClosing();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QMainWindow::closeEvent(event);
    const QString losses = remember();
    if (losses.isEmpty() || acceptsLosses_) return;
    event->ignore();
    askToCloseAnyway(losses);
}

void MainWindow::askToCloseAnyway(const QString& losses) {
    auto* box = new QMessageBox(QMessageBox::Warning, tr("Quit"), losses, QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    connect(
        box->addButton(tr("Quit anyway"), QMessageBox::DestructiveRole), &QPushButton::clicked, this,
        [this] {
            acceptsLosses_ = true;
            close();
        },
        Qt::QueuedConnection);
    box->open();
}

}  // namespace warpglass
