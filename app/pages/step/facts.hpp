// The facts that docs/step.md lists.
#pragma once

#include <QJsonObject>
#include <span>

#include "core/trace/cursor.hpp"

namespace warpglass {

class StepSelection;
namespace stepping {
struct Run;
}

QJsonObject factsOfRun(const stepping::Run& run);

void addFactsOfStep(QJsonObject& facts, const StepSelection& selection, trace::Unit unit,
                    std::span<const trace::Breakpoint> breakpoints);

}  // namespace warpglass
