#pragma once

#include "widgets/launch/zoom_view.hpp"

namespace warpglass {

/// The array, with each element in the colour of the thread that gets it.
class DataView : public ZoomView {
    Q_OBJECT
public:
    explicit DataView(LaunchScene& scene);
    QRectF rectOf(Index3 position) const { return toScreen(lattice_.rectOf(position)); }

private:
    WorldSize layOut(WorldSize room) override;
    QString paintWorld(QPainter& painter, const Theme& theme) const override;
    std::optional<WorldRect> selectedRect() const override;
    void selectAt(WorldPoint point) override;
    void moveSelection(int right, int down) override;

    QColor colourOf(const Lattice::Tile& tile, ThreadId owner, const Theme& theme) const;
    void addBlockBorders(QList<QRectF>& borders, const Lattice::Tile& cell, ThreadId owner) const;

    Lattice lattice_;
};

}  // namespace warpglass
