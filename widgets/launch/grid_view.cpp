#include "widgets/launch/grid_view.hpp"

#include <QPainter>

#include "widgets/common/cell_batch.hpp"

namespace warpglass {
namespace {

// In pixels: the least for a thread's own cell, for a tile of blocks, for warp borders, and for a thread's
// details.
constexpr double leastThreadPixels = 6, leastTilePixels = 9, borderPixels = 12, detailPixels = 110;

}  // namespace

struct GridView::Brushes {
    QPainter& painter;
    const Theme& theme;
    CellBatch cells;
    bool numbered = false;
    QList<QRectF> borders;
};

GridView::GridView(LaunchScene& scene) : ZoomView(scene) {
    setAccessibleName(tr("Blocks and their threads"));
    relayOut();
}

WorldSize GridView::layOut(WorldSize room) {
    layout_ = BoxLayout(scene_.mapping().grid(), scene_.mapping().block(), lanesPerWarp, room);
    return layout_.boxes().extent();
}

QString GridView::paintWorld(QPainter& painter, const Theme& theme) const {
    const bool threads = cellPixels() >= leastThreadPixels;
    Brushes brushes{painter, theme, CellBatch(painter, theme)};
    const std::size_t digitCount = digits(scene_.mapping().threadsPerBlock() - 1).size();
    brushes.numbered = brushes.cells.fitNumbers(markRect({0, 0, 1, 1}).size(), digitCount,
                                                std::max(14 * theme.scale, cellPixels() / 3));

    const auto tiles = layout_.boxes().tiles(visibleWorld(), threads ? 0 : worldLength(leastTilePixels));
    Count blocksPerTile = 1;
    for (const Lattice::Tile& tile : tiles) {
        threads ? paintThreads(brushes, tile) : paintTile(brushes, tile);
        if (tile.single()) paintBlockLabel(brushes, tile);
        blocksPerTile = std::max(blocksPerTile, Count{tile.columns} * tile.rows);
    }
    brushes.cells.finish();
    for (const QRectF& border : brushes.borders) painter.fillRect(border, theme.text);
    for (const Lattice::Slice& slice : layout_.boxes().slices(visibleWorld(), worldLength(leastLabelPixels)))
        paintLabel(painter, slice.label,
                   {QString("blockIdx.z = %1").arg(slice.z), QString("z=%1").arg(slice.z)}, theme.text,
                   theme);

    if (threads) return {};
    if (blocksPerTile == 1) return tr("A tile is one block. Zoom in for its threads.");
    return tr("A tile is up to %1 blocks. Zoom in for threads.").arg(shortCountText(blocksPerTile));
}

void GridView::paintThreads(Brushes& brushes, const Lattice::Tile& block) const {
    const Mapping& mapping = scene_.mapping();
    const Lattice& cells = layout_.cells();
    const WorldRect inside = layout_.cellsIn(block.rect);
    const WorldRect view = visibleWorld().moved(-inside.x, -inside.y);
    const bool bordered = scene_.colouring() == Colouring::Warp && cellPixels() >= borderPixels &&
                          cells.places().column != lanesPerWarp;
    ThreadId id{flatten(block.first, mapping.grid())};

    for (const Lattice::Tile& cell : cells.tiles(view, 0)) {
        id.thread = static_cast<std::uint32_t>(flatten(cell.first, mapping.block()));
        const ThreadRecord thread = scene_.record().thread(id);
        const WorldRect place = cell.rect.moved(inside.x, inside.y);
        const QRectF mark = brushes.cells.snapped(markRect(place));
        const bool works = thread.work.count > 0;
        brushes.cells.cell(mark, works ? CellLook::Solid : CellLook::Hatched,
                           scene_.colourOf(id.block, thread.warp, brushes.theme));
        if (works && brushes.numbered)
            brushes.cells.number(mark, std::to_string(id.thread), brushes.theme.onFill);
        if (cellPixels() >= detailPixels * brushes.theme.scale) paintThreadDetails(brushes, mark, id);
        if (!bordered) continue;
        // A line runs where one warp ends and the next begins, so that colour is not the only sign.
        const QRectF whole = brushes.cells.snapped(toScreen(place));
        const auto column = static_cast<std::uint32_t>(cells.placeOf(cell.first).column % mapping.block().x);
        const auto perRow =
            static_cast<std::uint32_t>(std::min<std::int64_t>(mapping.block().x, cells.places().column));
        const bool hasCellAbove = id.thread % (mapping.block().x * mapping.block().y) >= perRow;
        if (hasCellAbove && thread.lane < perRow)
            brushes.borders << QRectF(whole.left(), whole.top() - 1, whole.width(), 2);
        if (column > 0 && thread.lane == 0)
            brushes.borders << QRectF(whole.left() - 1, whole.top(), 2, whole.height());
    }
    for (const Lattice::Slice& slice : cells.slices(view, worldLength(leastLabelPixels)))
        paintLabel(brushes.painter, slice.label.moved(inside.x, inside.y),
                   {QString("threadIdx.z = %1").arg(slice.z), QString("z=%1").arg(slice.z)},
                   brushes.theme.blockInk, brushes.theme);
}

void GridView::paintThreadDetails(Brushes& brushes, const QRectF& cell, ThreadId id) const {
    const Theme& theme = brushes.theme;
    const Work work = scene_.record().thread(id).work;
    const QColor ink = work.count > 0 ? theme.onFill : theme.text;
    const QRectF room = cell.adjusted(theme.px(8), theme.px(6), -theme.px(8), -theme.px(6));
    const QRectF line(room.topLeft(), QSizeF(room.width(), theme.px(20)));
    const QString element = work.count > 0 ? QString("a[%1]").arg(digits(work.first).c_str()) : tr("stopped");
    paintRuns(brushes.painter, line, {{scene_.threadName(id.thread), ink}}, theme.font(TextRole::Code));
    paintRuns(brushes.painter, line.translated(0, room.height() - line.height()), {{element, ink}},
              theme.font(TextRole::Code));
}

void GridView::paintTile(Brushes& brushes, const Lattice::Tile& tile) const {
    const Mapping& mapping = scene_.mapping();
    const std::uint64_t first = flatten(tile.first, mapping.grid());
    const QColor colour = tile.single() ? scene_.colourOf(first, 0, brushes.theme) : brushes.theme.fill(0);
    const bool labelled = tile.single() && toScreen(layout_.labelIn(tile.rect)).height() >= leastLabelPixels;
    QRectF mark = brushes.cells.snapped(markRect(labelled ? layout_.cellsIn(tile.rect) : tile.rect));

    // The guard stops threads from the far end on, so a tile's first and last blocks tell how full it is.
    const std::uint32_t atFirst = mapping.workingThreadsIn(first);
    const std::uint32_t atLast =
        tile.single() ? atFirst : mapping.workingThreadsIn(flatten(tile.last, mapping.grid()));
    const double share = (atFirst + atLast) / (2.0 * mapping.threadsPerBlock());
    brushes.cells.cell(mark, share == 1 ? CellLook::Solid : CellLook::Hatched, colour);
    if (share == 0 || share == 1) return;
    const bool cutAtRight = mapping.indexing() == Indexing::Cartesian &&
                            volume(mapping.block()) > mapping.block().x &&
                            (Count{tile.last.x} + 1) * mapping.block().x > mapping.extent(0);
    cutAtRight ? mark.setWidth(std::max(1.0, mark.width() * share))
               : mark.setHeight(std::max(1.0, mark.height() * share));
    brushes.cells.cell(brushes.cells.snapped(mark), CellLook::Solid, colour);
}

void GridView::paintBlockLabel(Brushes& brushes, const Lattice::Tile& block) const {
    const WorldRect place = layout_.labelIn(block.rect);
    if (place.height < worldLength(leastLabelPixels)) return;
    const std::uint64_t number = flatten(block.first, scene_.mapping().grid());
    const QString name = scene_.blockName(number);
    QStringList texts{tr("block %1").arg(name), name};
    if (scene_.colouring() == Colouring::Sm) {
        const QString sm = tr("SM %1").arg(scene_.record().placement(number).sm);
        texts = QStringList{texts[0] + " · " + sm, name + " · " + sm, sm, name};
    }
    paintLabel(brushes.painter, place, texts, brushes.theme.gridInk, brushes.theme);
}

BoxLayout::Cell GridView::cellOf(ThreadId thread) const {
    return {unflatten(thread.block, scene_.mapping().grid()),
            unflatten(thread.thread, scene_.mapping().block())};
}

std::optional<WorldRect> GridView::selectedRect() const {
    if (!scene_.hasThread()) return std::nullopt;
    return layout_.rectOf(cellOf(scene_.thread()));
}

void GridView::select(std::optional<BoxLayout::Cell> cell) {
    if (!cell) return;
    scene_.select({flatten(cell->box, scene_.mapping().grid()),
                   static_cast<std::uint32_t>(flatten(cell->cell, scene_.mapping().block()))});
}

void GridView::selectAt(WorldPoint point) {
    select(layout_.cellNear(point));
}

void GridView::moveSelection(int right, int down) {
    select(layout_.neighbour(cellOf(scene_.thread()), right, down));
}

}  // namespace warpglass
