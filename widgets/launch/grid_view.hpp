#pragma once

#include "widgets/launch/box_layout.hpp"
#include "widgets/launch/zoom_view.hpp"

namespace warpglass {

/// The blocks of the grid, and the threads of each.
class GridView : public ZoomView {
    Q_OBJECT
public:
    explicit GridView(LaunchScene& scene);
    QRectF rectOf(ThreadId thread) const { return toScreen(layout_.rectOf(cellOf(thread))); }

private:
    struct Brushes;

    WorldSize layOut(WorldSize room) override;
    QString paintWorld(QPainter& painter, const Theme& theme) const override;
    std::optional<WorldRect> selectedRect() const override;
    void selectAt(WorldPoint point) override;
    void moveSelection(int right, int down) override;

    BoxLayout::Cell cellOf(ThreadId thread) const;
    void select(std::optional<BoxLayout::Cell> cell);
    void paintThreads(Brushes& brushes, const Lattice::Tile& block) const;
    void paintThreadDetails(Brushes& brushes, const QRectF& cell, ThreadId id) const;
    void paintTile(Brushes& brushes, const Lattice::Tile& tile) const;
    void paintBlockLabel(Brushes& brushes, const Lattice::Tile& block) const;

    BoxLayout layout_;
};

}  // namespace warpglass
