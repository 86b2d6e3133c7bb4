#pragma once

#include "widgets/common/canvas.hpp"
#include "widgets/launch/formulas.hpp"

namespace warpglass {

/// Formulas, each a rule over its numbers, with the grid's and the block's parts in their colours.
class FormulaView : public Canvas {
public:
    void setFormulas(const QList<Formula>& formulas);
    /// What it shows, a line each, without the marks.
    QString text() const;

    void paint(QPainter& painter, const Theme& theme) const override;
    QSize minimumSizeHint() const override;

private:
    QList<Formula> formulas_;
};

}  // namespace warpglass
