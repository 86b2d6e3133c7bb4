#include "app/pages/step/place.hpp"

#include "app/pages/step/breakpoints.hpp"
#include "app/pages/step/line_figures.hpp"
#include "app/stepping/run.hpp"
#include "app/window/state_values.hpp"
#include "core/trace/spaces.hpp"
#include "widgets/step/step_selection.hpp"

namespace warpglass {
namespace {

/// The visit of `thread`'s warp to a line: one in which the thread itself takes part, if `isExact`.
std::optional<trace::Cursor> visitToLine(trace::Cursor cursor, const stepping::Run& run, const QJsonValue& at,
                                         trace::ThreadId thread, bool isExact) {
    const SourceFile& source = run.setup.source();
    trace::Breakpoint stop{
        {source.path, lineMeant(at, QString::fromStdString(source.text), kernelFirstLine(run))}};
    if (isExact) stop.thread = thread.thread;
    cursor.seek(trace::Unit::Line, 0);
    for (int visit = std::max(1, at["visit"].toInt()); visit > 0; --visit)
        if (!cursor.toBreakpoint({&stop, 1}, trace::Direction::Forward, cursor.trace().findWarp(thread)))
            return std::nullopt;
    return cursor;
}

void selectNamedElement(StepSelection& selection, const QJsonValue& element) {
    const trace::Trace& recorded = *selection.trace();
    const std::uint64_t index = readCount(element["index"], 0);
    for (const trace::ArrayId id : trace::arraysOf(recorded, selection.thread(), selection.span()))
        if (const trace::Array& array = recorded.arrays[id];
            array.info.name == element["array"].toString().toStdString() && index < array.elementCount())
            return selection.selectElement({{id, index}});
}

}  // namespace

QJsonObject placeIn(const QJsonObject& state) {
    QJsonObject place;
    for (const char* key : {"selectedBlock", "selectedThread", "at", "step", "span", "access", "element"})
        if (state.contains(key)) place[key] = state[key];
    return place;
}

void goToPlace(StepSelection& selection, const stepping::Run& run, trace::Unit unit,
               const QJsonObject& place) {
    const trace::Trace& recorded = *selection.trace();
    const QJsonValue at = place["at"];
    if (!recorded.problems.empty() &&
        (at == "problem" || (at == "finding" && recorded.problems.front().finding)))
        return selection.goToProblem(0);
    if (recorded.warps.empty()) return;

    trace::ThreadId thread{readCount(place["selectedBlock"], selection.thread().block),
                           static_cast<std::uint32_t>(readCount(place["selectedThread"], 0))};
    const bool namesThread = (place.contains("selectedBlock") || place.contains("selectedThread")) &&
                             thread.thread < volume(recorded.config.block) && recorded.findWarp(thread);
    if (namesThread)
        selection.goToThread(thread);
    else
        thread = {selection.thread().block, 0};

    trace::Cursor cursor = selection.cursor();
    if (at.isObject()) {
        auto visit = visitToLine(cursor, run, at, thread, namesThread);
        cursor = visit ? *visit : visitToLine(cursor, run, at, thread, false).value_or(cursor);
    } else if (at == "start" || at == "end") {
        cursor.seek(unit, at == "start" ? 0 : cursor.count(unit));
    } else if (place.contains("step")) {
        const auto seek = [&](trace::Unit size, const QJsonValue& number) {
            cursor.seek(size, static_cast<std::uint32_t>(
                                  std::min<std::uint64_t>(readCount(number, 1), cursor.count(size))));
        };
        // After a jump the cursor may be on a step of another size than `unit`, which "span" tells.
        const QJsonValue span = place["span"];
        seek(unit, place["step"]);
        if (span.isObject() && span["step"] == place["step"]) {
            seek(trace::Unit::Instruction, span["end"]);
            if (span["line"].toBool() && cursor.warp())
                cursor.seekTime(trace::Unit::Line, cursor.span().first);
        }
    }
    selection.moveTo(cursor);
    if (namesThread) selection.selectThread(thread);

    const std::vector<trace::AccessId> accesses = recorded.accessesIn(selection.span());
    if (const std::uint64_t index = readCount(place["access"], UINT64_MAX); index < accesses.size())
        selection.selectAccess(accesses[index]);
    if (place["element"].isObject()) selectNamedElement(selection, place["element"]);
}

QJsonObject placeOf(const StepSelection& selection, trace::Unit unit) {
    const trace::Trace& recorded = *selection.trace();
    const trace::Span span = selection.span();
    const auto number = static_cast<qint64>(selection.cursor().number(unit));
    QJsonObject place{{"selectedBlock", QString::number(selection.thread().block)},
                      {"selectedThread", static_cast<qint64>(selection.thread().thread)},
                      {"step", number}};
    trace::Cursor byNumber = selection.cursor();
    byNumber.seek(unit, selection.cursor().number(unit));
    if (byNumber.span() != span)
        place["span"] = QJsonObject{
            {"step", number}, {"end", static_cast<qint64>(span.end)}, {"line", span.end - span.first > 1}};

    const std::vector<trace::AccessId> accesses = recorded.accessesIn(span);
    if (const auto found = std::ranges::find(accesses, selection.access().value_or(UINT32_MAX));
        found != accesses.end())
        place["access"] = static_cast<qint64>(found - accesses.begin());
    if (const auto element = selection.element())
        place["element"] =
            QJsonObject{{"array", QString::fromStdString(recorded.arrays[element->array].info.name)},
                        {"index", static_cast<qint64>(element->index)}};
    return place;
}

}  // namespace warpglass
