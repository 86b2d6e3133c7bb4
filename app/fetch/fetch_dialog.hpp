#pragma once

#include <QDialog>

#include "app/jobs/job.hpp"
#include "engine/fetch/installation.hpp"

class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace warpglass {

class Label;

/// Shows NVIDIA's licence, and installs nvcc once the user has accepted it. Closing it cancels the work.
class FetchDialog : public QDialog {
    Q_OBJECT
public:
    /// It is called off the GUI thread, at the start and at each new try.
    using MakeOffer = std::function<Result<fetch::Offer>(const std::stop_token&)>;

    FetchDialog(QWidget& parent, MakeOffer makeOffer);

    void done(int result) override;

signals:
    void installed();

private:
    enum class Stage { Asking, Offering, Installing, Failed };

    void askForOffer();
    void install();
    void showStage(Stage stage, const QString& message);

    MakeOffer makeOffer_;
    fetch::Offer offer_;
    Label* message_;
    QPlainTextEdit* licence_;
    QProgressBar* progress_;
    QPushButton *accept_, *retry_;
    bool isClosing_ = false;
    Job<Result<fetch::Offer>> asking_;
    Job<Result<compile::Toolkit>> installing_;
};

}  // namespace warpglass
