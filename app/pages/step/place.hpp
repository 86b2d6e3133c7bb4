// Where the page stands in its trace, as the state's keys "selectedBlock", "selectedThread", "at", "step",
// "access" and "element".
#pragma once

#include <QJsonObject>

#include "core/trace/cursor.hpp"

namespace warpglass {

class StepSelection;
namespace stepping {
struct Run;
}

/// The keys of `state` that goToPlace() reads.
QJsonObject placeIn(const QJsonObject& state);

/// `selection` has the run's trace.
void goToPlace(StepSelection& selection, const stepping::Run& run, trace::Unit unit,
               const QJsonObject& place);

QJsonObject placeOf(const StepSelection& selection, trace::Unit unit);

}  // namespace warpglass
