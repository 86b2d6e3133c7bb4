#include "widgets/step/picture.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

namespace warpglass::step {
namespace {

struct MarkPainter {
    QPainter& painter;
    const Theme& theme;

    void operator()(const Picture::Cell& cell) const {
        paintCell(painter, cell.rect, cell.look, cell.colour, theme);
    }
    void operator()(const Picture::Text& text) const {
        paintText(painter, text.rect, text.flags | Qt::TextDontClip, text.text, text.font, text.colour);
    }
    void operator()(const Picture::Curve& curve) const { painter.strokePath(curve.path, curve.pen); }
    void operator()(const Picture::Image& image) const { painter.drawImage(image.rect, image.image); }
    void operator()(const Picture::Legend& legend) const {
        paintLegend(painter, legend.rect, legend.entries, theme);
    }
    void operator()(const Picture::Ring& ring) const {
        (*this)(
            Picture::Box{ring.rect.adjusted(-1, -1, 1, 1), {}, theme.text, 3 * theme.scale, 2 * theme.scale});
    }
    void operator()(const Picture::Box& box) const {
        const double inset = box.outline.isValid() ? box.outlineWidth / 2 : 0;
        painter.setPen(box.outline.isValid() ? QPen(box.outline, box.outlineWidth) : QPen(Qt::NoPen));
        painter.setBrush(box.fill.isValid() ? QBrush(box.fill) : QBrush());
        painter.drawRoundedRect(box.rect.adjusted(inset, inset, -inset, -inset), box.radius, box.radius);
    }
};

QSizeF cellOf(const QRectF& rect, const action::SelectFromGrid& grid) {
    return {rect.width() / grid.cells.width(), rect.height() / grid.cells.height()};
}

/// The whole target or, of a grid, its cell that is nearest to `point`.
QRectF partNear(const Picture::Target& target, QPointF point) {
    const auto* grid = std::get_if<action::SelectFromGrid>(&target.action);
    if (grid == nullptr) return target.rect;
    const QSizeF cell = cellOf(target.rect, *grid);
    const double column = std::clamp(std::floor((point.x() - target.rect.left()) / cell.width()), 0.0,
                                     grid->cells.width() - 1.0);
    const double row = std::clamp(std::floor((point.y() - target.rect.top()) / cell.height()), 0.0,
                                  grid->cells.height() - 1.0);
    return {target.rect.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell};
}

}  // namespace

QString Picture::words() const {
    QString words;
    for (const Mark& mark : marks)
        if (const auto* text = std::get_if<Text>(&mark)) words += text->text + '\n';
    return words;
}

void paintPicture(QPainter& painter, const Picture& picture, const Theme& theme) {
    for (const Picture::Mark& mark : picture.marks) std::visit(MarkPainter{painter, theme}, mark);
}

std::optional<Action> actionAt(const Picture& picture, QPointF point) {
    for (auto target = picture.targets.rbegin(); target != picture.targets.rend(); ++target) {
        if (!target->rect.contains(point)) continue;
        const auto* grid = std::get_if<action::SelectFromGrid>(&target->action);
        if (grid == nullptr) return target->action;
        const QRectF cell = partNear(*target, point);
        const QPointF offset = cell.center() - target->rect.topLeft();
        return action::SelectElement{
            grid->array, grid->first +
                             static_cast<std::uint64_t>(offset.y() / cell.height()) * grid->rowLength +
                             static_cast<std::uint64_t>(offset.x() / cell.width())};
    }
    return std::nullopt;
}

std::optional<QRectF> targetBeside(const Picture& picture, const QRectF& from, QPointF direction) {
    const QPointF start = from.center();
    const QPointF beyond = start + QPointF(direction.x() * from.width(), direction.y() * from.height());
    std::optional<QRectF> nearest;
    double least = INFINITY;
    for (const Picture::Target& target : picture.targets) {
        const QRectF rect = partNear(target, beyond);
        const QPointF way = rect.center() - start;
        const double ahead = QPointF::dotProduct(way, direction);
        const double distance = ahead + 3 * (way - ahead * direction).manhattanLength();
        if (ahead < 0.5 || distance >= least) continue;
        least = distance;
        nearest = rect;
    }
    return nearest;
}

}  // namespace warpglass::step
