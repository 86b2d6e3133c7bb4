#pragma once

#include <QCoreApplication>

#include "core/measure/sm_filling.hpp"
#include "widgets/common/canvas.hpp"

namespace warpglass {

/// An SM's four resources as bars, with the share that each resident block takes.
class SmFillingView : public Canvas {
    Q_DECLARE_TR_FUNCTIONS(SmFillingView)
public:
    /// Shows the first `placed` blocks. Once all are in, the next one is drawn where it does not fit.
    void setFilling(const measure::SmFilling& filling, std::uint32_t placed);
    std::uint32_t placed() const { return placed_; }

    QSize minimumSizeHint() const override;
    void paint(QPainter& painter, const Theme& theme) const override;

private:
    void paintResource(QPainter& painter, SmResource resource, const QRectF& row, const Theme& theme) const;

    measure::SmFilling filling_;
    std::uint32_t placed_ = 0;
};

}  // namespace warpglass
