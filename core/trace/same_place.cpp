#include "core/trace/same_place.hpp"

#include <algorithm>
#include <cstdlib>

namespace warpglass::trace {
namespace {

emulator::LineId lineOfStep(const Trace& trace, std::uint32_t step) {
    return trace.instructions[trace.lineSteps[step].anchor].line;
}

}  // namespace

Cursor samePlace(const Cursor& old, Cursor fresh) {
    const Trace &before = old.trace(), &after = fresh.trace();
    if (!old.warp()) {
        if (before.length() > 0) fresh.seek(Unit::Line, old.span().end == 0 ? 0 : fresh.count(Unit::Line));
        return fresh;
    }
    const Warp& oldWarp = before.warps[*old.warp()];
    const std::optional<WarpId> warp = after.findWarp(oldWarp.thread(0));
    if (!warp || after.warps[*warp].lineSteps.empty()) return fresh;

    const std::uint32_t oldStep = old.number(Unit::Line) - 1;
    const emulator::LineId oldLine = lineOfStep(before, oldStep);
    auto visit = std::ranges::count_if(oldWarp.lineSteps, [&](std::uint32_t step) {
        return step <= oldStep && lineOfStep(before, step) == oldLine;
    });

    const std::vector<std::uint32_t>& steps = after.warps[*warp].lineSteps;
    const emulator::LineId line =
        lineOfStep(after, std::ranges::min(steps, {}, [&](std::uint32_t step) {
                       const emulator::LineId candidate = lineOfStep(after, step);
                       return std::pair(after.lineTexts[candidate] != before.lineTexts[oldLine],
                                        std::abs(after.lines[candidate].line - before.lines[oldLine].line));
                   }));
    for (auto step = steps.begin(); step != steps.end() && visit > 0; ++step) {
        if (lineOfStep(after, *step) != line) continue;
        fresh.seek(Unit::Line, *step + 1);
        --visit;
    }
    return fresh;
}

}  // namespace warpglass::trace
