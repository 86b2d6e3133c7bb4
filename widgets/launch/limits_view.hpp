#pragma once

#include "core/launch/launch_check.hpp"
#include "widgets/common/canvas.hpp"

namespace warpglass {

/// Each limit of a launch as a bar: what is asked, against what is allowed.
class LimitsView : public Canvas {
    Q_OBJECT
public:
    void setUses(std::vector<LimitUse> uses);
    void paint(QPainter& painter, const Theme& theme) const override;

    /// "blockDim.z", or "threads in a block".
    static QString nameOf(const LimitUse& use);

private:
    std::vector<LimitUse> uses_;
};

}  // namespace warpglass
