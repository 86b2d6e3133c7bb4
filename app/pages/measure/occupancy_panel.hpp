#pragma once

#include <QTimer>

#include "app/pages/measure/device_shelf.hpp"
#include "app/pages/measure/measure_panel.hpp"
#include "core/measure/sm_filling.hpp"

namespace warpglass {

class PlotView;
class SmFillingView;

/// One SM filling with blocks, and the occupancy over each trait of the block.
class OccupancyPanel final : public MeasurePanel {
    Q_OBJECT
public:
    explicit OccupancyPanel(const DeviceShelf& shelf);
    void writeState(QJsonObject& state) const override;
    void readState(const QJsonObject& state) override;
    QJsonObject facts() const override;
    PageStatus status() const override;
    std::string csv() const override;

private:
    measure::SmFilling filling() const { return measure::fillSm(demand_, shelf_.current().profile); }
    QString statementOf(const measure::SmFilling& filling) const;
    void change(std::size_t trait, double amount);
    void placeNextBlock();
    void refresh();

    const DeviceShelf& shelf_;
    measure::BlockDemand demand_{256, 32, 0};
    std::array<NumberField*, 3> fields_{};
    std::array<PlotView*, 3> curves_{};
    Label* statement_;
    SmFillingView* sm_;
    QTimer filler_;
};

}  // namespace warpglass
