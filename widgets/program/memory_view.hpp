#pragma once

#include <optional>

#include "widgets/common/canvas.hpp"
#include "widgets/drawing/drawing.hpp"
#include "widgets/program/program_selection.hpp"

namespace warpglass {

struct MemoryPicture : drawing::Drawing {
    int firstRow = 0;
};

/// The host's memory beside the device's, with the bus between them.
class MemoryView : public Canvas {
    Q_OBJECT
public:
    explicit MemoryView(ProgramSelection& selection, QWidget* parent = nullptr);

    /// Tall enough for the step that has most buffers, within reason.
    QSize sizeHint() const override;
    MemoryPicture layOut(const Theme& theme) const;
    void paint(QPainter& painter, const Theme& theme) const override;

protected:
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void scrollBy(int rows);

    ProgramSelection& selection_;
    std::optional<int> firstRow_;  ///< Empty: wherever the step's buffers are.
};

}  // namespace warpglass
