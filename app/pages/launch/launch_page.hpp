#pragma once

#include "app/pages/launch/launch_source.hpp"
#include "app/window/page.hpp"

class QStackedWidget;

namespace warpglass {

class LaunchControls;
class LaunchScene;
class PictureCard;
class RefusalPanel;
class ThreadCard;

/// Which thread is this, which element does it get, and which warp and SM is it in?
///
/// Its state: "grid", "block" and "data" (dims as text), "indexing", "shared", "registers", "device" (a
/// profile's id, or "gpu"), "view", "colour", "selectedBlock" (a flat number as text, since it can pass 2^53)
/// and "selectedThread".
class LaunchPage : public Page {
    Q_OBJECT
public:
    LaunchPage();

    QJsonObject state() const override;
    void setState(const QJsonObject& state) override;
    const LaunchScene& scene() const { return *scene_; }

private:
    QWidget* buildViews();
    void addActions();
    void launch();
    void launchInstead(const LaunchConfig& config);
    void coverData();
    void stepThread();
    void showStatus();

    LaunchSource source_;
    LaunchScene* scene_;
    LaunchControls* controls_;
    PictureCard* picture_ = nullptr;
    ThreadCard* thread_ = nullptr;
    RefusalPanel* refusal_;
    QStackedWidget* body_;
};

}  // namespace warpglass
