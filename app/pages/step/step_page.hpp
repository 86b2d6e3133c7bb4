#pragma once

#include <QTimer>
#include <memory>

#include "app/document/draft_keeper.hpp"
#include "app/document/source_document.hpp"
#include "app/pages/step/step_session.hpp"
#include "app/window/page.hpp"

class QMenu;
class QPushButton;
class QSplitter;

namespace warpglass {

class Breakpoints;
class ChoiceButton;
class CodePane;
class Comparison;
class GpuLauncher;
class LaunchPanel;
class SegmentedButtons;
class StepViews;
class TimeBar;

/// A reversible debugger for one launch. It lays out the views of a StepSession, and an editor for its code.
class StepPage : public Page {
    Q_OBJECT

public:
    StepPage();
    ~StepPage() override;

    QJsonObject state() const override;
    void setState(const QJsonObject& state) override;
    void resume(const QJsonObject& saved) override;
    DraftKeeper* drafts() override { return &drafts_; }
    Result<void> openFile(const QString& path) override;
    void take(const StepRequest& request) override;
    void compileAgain() override { session_.run(); }
    Deferred<QJsonObject> prepareScene() const override;
    Deferred<QJsonObject> prepareFacts() const override;
    Result<SceneChange> decodeScene(const QJsonObject& scene) override;
    bool hasSteps() const override { return true; }
    bool takeStep(Way way) override;

    /// Whether what is on show is about to be replaced.
    bool isBusy() const;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    // step_page.cpp: from a change to a picture.
    void connectParts();
    void takeEdit();
    void showProgress(StepSession::Stage stage, std::optional<int> percent);
    void showRun(const SharedRun& before);
    void tellOfNewAnswer(const engine::Run& before, const engine::Run& after);
    void settle();
    void showStatus();
    std::vector<trace::Breakpoint> breakpointsAsRun() const;

    // step_page_layout.cpp
    QWidget* buildCodeCard();
    QWidget* buildTools();
    void addPageActions();
    void fillCompareMenu();
    void compareWith(std::optional<engine::SetupChange> version);
    void showControls();

    // step_page_files.cpp
    void fillFileMenu();
    void showFileName();
    void save(bool askForName);
    void restoreDocument(const StepRequest& request, const DocumentContents& contents);
    void watchHeaders();
    void checkHeaders();
    /// The example that the text still is, if any.
    QString example() const;

    // step_page_state.cpp
    void openCode(const StepRequest& request, engine::Setup setup, const DocumentContents& contents);
    void applyAllButSetup(const StepRequest& request);
    /// The request that leads back to what is on show, but for the setup.
    StepRequest currentLooks() const;

    StepSession session_;
    /// Lines that are named by their text can be found only once the run has told where the kernel is.
    std::optional<std::vector<BreakpointRequest>> wantedBreakpoints_;
    QString openedExample_;
    bool typing_ = false;

    CodePane* code_;
    LaunchPanel* launch_;
    StepViews* views_;
    TimeBar* time_;
    Comparison* comparison_;
    SourceDocument document_;
    DraftKeeper drafts_;
    FileWatch headers_;
    Breakpoints* breakpoints_;
    GpuLauncher* gpu_;

    QSplitter* sides_;
    int codeShare_ = 0;  ///< In percent, before the user dragged it.
    QPushButton *file_ = nullptr, *ptx_ = nullptr, *compare_ = nullptr, *onGpu_ = nullptr, *speed_ = nullptr;
    SegmentedButtons* build_ = nullptr;
    ChoiceButton *order_ = nullptr, *counters_ = nullptr;
    QList<QAction*> fileActions_;
    QTimer typingPause_, patience_;
};

}  // namespace warpglass
