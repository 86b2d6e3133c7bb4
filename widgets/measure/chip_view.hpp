#pragma once

#include <QCoreApplication>

#include "core/launch/device_profile.hpp"
#include "widgets/common/canvas.hpp"

namespace warpglass {

/// A GPU at three scales: the chip with its memory, one SM, and the lanes of one warp.
class ChipView : public Canvas {
    Q_DECLARE_TR_FUNCTIONS(ChipView)
public:
    void setDevice(const DeviceProfile& device);
    void paint(QPainter& painter, const Theme& theme) const override;

private:
    DeviceProfile device_ = defaultProfile();
};

}  // namespace warpglass
