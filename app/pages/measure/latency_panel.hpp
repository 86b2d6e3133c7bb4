#pragma once

#include "app/pages/measure/device_shelf.hpp"
#include "app/pages/measure/measure_panel.hpp"
#include "core/measure/latency.hpp"

namespace warpglass {

class PlotView;
class ScheduleView;

/// One scheduler's warps issuing and waiting, and how busy it is for each number of warps.
class LatencyPanel final : public MeasurePanel {
    Q_OBJECT
public:
    explicit LatencyPanel(const DeviceShelf& shelf);
    void writeState(QJsonObject& state) const override;
    void readState(const QJsonObject& state) override;
    QJsonObject facts() const override;
    PageStatus status() const override;
    std::string csv() const override;

private:
    void refresh();

    const DeviceShelf& shelf_;
    measure::LatencySetup setup_;
    std::array<NumberField*, 3> fields_{};
    Label* statement_;
    Label* explanation_;
    ScheduleView* timeline_;
    PlotView* curve_;
};

}  // namespace warpglass
