// Each view of a step is a pure function that lays out a Picture. Painting and hit testing are the same for
// all.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/trace/trace.hpp"
#include "widgets/drawing/drawing.hpp"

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

struct Picture : drawing::Drawing {
    struct Target {
        QRectF rect;
        Action action;
    };

    std::vector<Target> targets;  ///< From back to front.
    int firstRow = 0;             ///< Of a view that scrolls,
    int lastFirstRow = 0;         ///< and the most that it can be.
};

/// What a click at `point` does. A SelectFromGrid comes back as the SelectElement that it means.
std::optional<Action> actionAt(const Picture& picture, QPointF point);

/// The nearest target from `from` in `direction`, a unit vector along an axis. For the arrow keys.
std::optional<QRectF> targetBeside(const Picture& picture, const QRectF& from, QPointF direction);

}  // namespace warpglass::step
