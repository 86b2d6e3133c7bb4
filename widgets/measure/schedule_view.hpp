#pragma once

#include <QCoreApplication>

#include "core/measure/latency.hpp"
#include "widgets/common/canvas.hpp"

namespace warpglass {

/// A timeline with a row for each warp, under one for the scheduler that they share.
class ScheduleView : public Canvas {
    Q_DECLARE_TR_FUNCTIONS(ScheduleView)
public:
    void setSchedule(measure::Schedule schedule, int warps);

    QSize minimumSizeHint() const override;
    void paint(QPainter& painter, const Theme& theme) const override;

private:
    measure::Schedule schedule_;
    int warps_ = 0;
};

}  // namespace warpglass
