#pragma once

#include <QString>

#include "widgets/step/picture.hpp"

namespace warpglass {

class StepSelection;

/// The selected thread and element, the line, and what the step did, for a screen reader.
QString spokenStep(const StepSelection& selection);

/// What the target at `rect` stands for, and the words on it.
QString spokenTarget(const StepSelection& selection, const step::Picture& picture, const QRectF& rect);

}  // namespace warpglass
