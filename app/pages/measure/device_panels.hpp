// The three views of what a device is.
#pragma once

#include "app/pages/measure/device_shelf.hpp"
#include "app/pages/measure/measure_panel.hpp"

namespace warpglass {

class ChoiceButton;
class SegmentedButtons;
class TextTable;

class AboutDevicePanel : public MeasurePanel {
public:
    explicit AboutDevicePanel(const DeviceShelf& shelf) : shelf_(shelf) {}
    QJsonObject facts() const override;
    PageStatus status() const override { return shelf_.origin(); }
    std::string csv() const override;

protected:
    const DeviceShelf& shelf_;
};

/// The sheet of values, for one device or two.
class DevicePanel final : public AboutDevicePanel {
public:
    explicit DevicePanel(const DeviceShelf& shelf);
    void writeState(QJsonObject& state) const override;
    void readState(const QJsonObject& state) override;
    QJsonObject facts() const override;
    std::string csv() const override;

private:
    std::vector<const measure::DeviceDescription*> shown() const;
    void refresh();

    QString comparedId_;
    SegmentedButtons* groups_;
    ChoiceButton* compare_;
    Label* statement_;
    TextTable* sheet_;
};

class ChipPanel final : public AboutDevicePanel {
public:
    explicit ChipPanel(const DeviceShelf& shelf);
};

class CapabilityPanel final : public AboutDevicePanel {
public:
    explicit CapabilityPanel(const DeviceShelf& shelf);
    std::string csv() const override;
};

}  // namespace warpglass
