#include "app/fetch/fetch_dialog.hpp"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QProgressBar>

#include "widgets/common/controls.hpp"
#include "widgets/common/speech.hpp"

namespace warpglass {

FetchDialog::FetchDialog(QWidget& parent, MakeOffer makeOffer)
    : QDialog(&parent),
      makeOffer_(std::move(makeOffer)),
      message_(new Label),
      licence_(new QPlainTextEdit),
      progress_(new QProgressBar),
      accept_(makeButton(tr("Accept the licence and install"), ButtonLook::Primary)),
      retry_(makeButton(tr("Try again"), ButtonLook::Primary)) {
    setWindowTitle(tr("Get nvcc"));
    resize(QSize(theme().px(720), theme().px(600)).boundedTo(parent.size()));
    message_->setWordWrap(true);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    licence_->setAccessibleName(tr("NVIDIA's licence"));
    licence_->setReadOnly(true);
    licence_->setFont(theme().font(TextRole::Code));
    progress_->setAccessibleName(tr("Download"));
    progress_->setTextVisible(false);
    QPushButton* cancel = makeButton(tr("Cancel"));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QPushButton* button : {accept_, retry_, cancel}) {
        // An Enter that was meant for something else must not accept a licence.
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->addWidget(message_);
    column->addWidget(licence_, 1);
    column->addWidget(progress_);
    column->addStretch();
    column->addLayout(buttons);
    connect(accept_, &QPushButton::clicked, this, &FetchDialog::install);
    connect(retry_, &QPushButton::clicked, this, &FetchDialog::askForOffer);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    askForOffer();
}

// Destroying a job waits for its work, which can take a second to stop. So the dialog only hides until then.
void FetchDialog::done(int result) {
    QDialog::done(result);
    isClosing_ = true;
    asking_.stop();
    installing_.stop();
    if (!asking_.isBusy() && !installing_.isBusy()) deleteLater();
}

void FetchDialog::askForOffer() {
    showStage(Stage::Asking, tr("Getting NVIDIA's licence…"));
    asking_.start([makeOffer = makeOffer_](const JobContext& job) { return makeOffer(job.stop); },
                  [this](const Result<fetch::Offer>& offer) {
                      if (isClosing_) return deleteLater();
                      if (!offer)
                          return showStage(Stage::Failed, QString::fromStdString(offer.error().text()));
                      offer_ = *offer;
                      licence_->setPlainText(QString::fromStdString(offer_.licence));
                      showStage(Stage::Offering, QString::fromStdString(offer_.summary));
                      licence_->setFocus();
                  });
}

void FetchDialog::install() {
    showStage(Stage::Installing, tr("Downloading nvcc…"));
    const auto showPercent = [this](int percent) {
        progress_->setValue(percent);
        message_->setText(percent < 100 ? tr("Downloading nvcc: %1%").arg(percent) : tr("Trying nvcc out…"));
    };
    installing_.start(
        [offer = offer_, showPercent](const JobContext& job) {
            return fetch::install(offer, job.progress(showPercent), job.stop);
        },
        [this](const Result<compile::Toolkit>& toolkit) {
            if (toolkit) emit installed();
            if (!toolkit && !isClosing_)
                return showStage(Stage::Failed, QString::fromStdString(toolkit.error().text()));
            hide();
            deleteLater();
        });
}

void FetchDialog::showStage(Stage stage, const QString& message) {
    message_->setText(message);
    message_->setColour(stage == Stage::Failed ? &Theme::bad : &Theme::text);
    announce(*this, message);
    licence_->setVisible(stage == Stage::Offering || stage == Stage::Installing);
    progress_->setValue(0);
    progress_->setVisible(stage == Stage::Installing);
    accept_->setVisible(stage == Stage::Offering);
    retry_->setVisible(stage == Stage::Failed);
}

}  // namespace warpglass
