// Each view of a step is a pure function that lays out a Picture. Painting and hit testing are the same for
// all.
#pragma once

#include <QImage>
#include <QPainterPath>
#include <QPen>
#include <optional>
#include <variant>
#include <vector>

#include "core/trace/trace.hpp"
#include "widgets/common/painting.hpp"

namespace warpglass::step {

/// What the user has chosen within one view, and that concerns no other.
struct ViewOptions {
    std::optional<int> scroll;  ///< The first row shown. Empty: wherever the step's action is.
    std::optional<trace::ArrayId> array;
    std::optional<bool> heatMap;
    std::optional<std::uint64_t> rowLength;
    bool operator==(const ViewOptions&) const = default;
};

namespace action {
struct SelectThread {
    trace::ThreadId thread;
};
struct SelectAccess {
    trace::AccessId access = 0;
};
struct SelectElement {
    trace::ArrayId array = 0;
    std::optional<std::uint64_t> index;  ///< Empty clears the selection.
};
struct GoToAccess {
    trace::AccessId access = 0;
    trace::ThreadId thread;
};
struct GoToLineStep {
    std::uint32_t lineStep = 0;
};
struct GoToProblem {
    std::size_t problem = 0;
};
/// Anywhere within the target picks the element under the pointer.
struct SelectFromGrid {
    trace::ArrayId array = 0;
    std::uint64_t first = 0;
    std::uint64_t rowLength = 1;
    QSize cells;
};
}  // namespace action

using Action =
    std::variant<action::SelectThread, action::SelectAccess, action::SelectElement, action::GoToAccess,
                 action::GoToLineStep, action::GoToProblem, action::SelectFromGrid, ViewOptions>;

struct Picture {
    struct Cell {
        QRectF rect;
        CellLook look = CellLook::Solid;
        QColor colour;
    };
    struct Box {
        QRectF rect;
        QColor fill;     ///< Invalid for none.
        QColor outline;  ///< Likewise.
        double radius = 0;
        double outlineWidth = 1;
    };
    struct Text {
        QRectF rect;
        QString text;
        QFont font;
        QColor colour;
        int flags = Qt::AlignCenter;
    };
    struct Curve {
        QPainterPath path;
        QPen pen;
    };
    struct Image {
        QRectF rect;
        QImage image;
    };
    struct Ring {
        QRectF rect;
    };
    struct Legend {
        QRectF rect;
        QList<LegendEntry> entries;
    };
    using Mark = std::variant<Cell, Box, Text, Curve, Image, Ring, Legend>;

    struct Target {
        QRectF rect;
        Action action;
    };

    std::vector<Mark> marks;      ///< From back to front.
    std::vector<Target> targets;  ///< Likewise.
    int firstRow = 0;             ///< Of a view that scrolls,
    int lastFirstRow = 0;         ///< and the most that it can be.

    void add(Mark mark) { marks.push_back(std::move(mark)); }
    /// All its text, a line for each piece.
    QString words() const;
};

void paintPicture(QPainter& painter, const Picture& picture, const Theme& theme);

/// What a click at `point` does. A SelectFromGrid comes back as the SelectElement that it means.
std::optional<Action> actionAt(const Picture& picture, QPointF point);

/// The nearest target from `from` in `direction`, a unit vector along an axis. For the arrow keys.
std::optional<QRectF> targetBeside(const Picture& picture, const QRectF& from, QPointF direction);

}  // namespace warpglass::step
