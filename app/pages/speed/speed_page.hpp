#pragma once

#include <QTimer>

#include "app/document/draft_keeper.hpp"
#include "app/document/source_document.hpp"
#include "app/pages/speed/speed_session.hpp"
#include "app/scene/step_request.hpp"
#include "app/window/page.hpp"

class QPushButton;
class QStackedWidget;

namespace warpglass {

class ChoiceButton;
class EstimateView;
class GpuLauncher;
class Label;
class LadderView;
class LaunchPanel;
class Paragraph;
class PlotView;
class SegmentedButtons;

/// How long a launch would take, what limits it, and what to change. It lays out the views of a SpeedSession.
class SpeedPage : public Page {
    Q_OBJECT

public:
    SpeedPage();
    ~SpeedPage() override;

    QJsonObject state() const override;
    void setState(const QJsonObject& state) override;
    void resume(const QJsonObject& saved) override;
    DraftKeeper* drafts() override { return &drafts_; }
    Result<void> openFile(const QString& path) override;
    void take(const StepRequest& request) override;
    void compileAgain() override { takeEdit(); }
    Deferred<QJsonObject> prepareScene() const override;
    Deferred<QJsonObject> prepareFacts() const override;
    Result<SceneChange> decodeScene(const QJsonObject& scene) override;
    bool hasSteps() const override { return true; }
    bool takeStep(Way way) override;

    const SpeedSession& session() const { return session_; }

private:
    /// The first three are those of SpeedSession::Sweep.
    enum class View { Versions, Blocks, Devices, Warps, Roofline };

    // speed_page_layout.cpp
    QWidget* buildCodeCard();
    QWidget* buildUnitsCard();
    QWidget* buildLadderCard();
    void addPageActions();
    void fillFileMenu();

    // speed_page.cpp
    void showSession();
    void showLines();
    void showRungs();
    void showDevices();
    void showView(View view);
    void takeEdit();
    void pick(std::size_t rung);
    void stepLine(int line);
    void timeOnGpu();

    // speed_page_state.cpp
    void openCode(const StepRequest& request, const DocumentContents& contents, const QJsonObject& keys = {});
    QJsonObject draftState() const;

    SpeedSession session_;
    SharedTimedRun drawn_;
    std::string example_;  ///< This is the example that was opened, if one was.
    bool isPicking_ = false;
    std::vector<std::string> deviceKeys_;

    CodeEditor* editor_;
    SourceDocument document_;
    DraftKeeper drafts_;
    LaunchPanel* launch_;
    Notice *doubts_, *gpuNotice_;
    GpuLauncher* gpu_;
    Paragraph *cause_ = nullptr, *remedy_ = nullptr;
    Label* time_ = nullptr;
    QPushButton *file_ = nullptr, *watch_ = nullptr, *onGpu_ = nullptr;
    ChoiceButton* device_ = nullptr;
    SegmentedButtons* view_ = nullptr;
    QStackedWidget* views_ = nullptr;
    EstimateView *units_ = nullptr, *warps_ = nullptr;
    LadderView* ladder_ = nullptr;
    PlotView* roofline_ = nullptr;
    QList<QAction*> fileActions_;
    QTimer typingPause_;
};

}  // namespace warpglass
