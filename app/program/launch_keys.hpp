#pragma once

#include <QJsonObject>

#include "app/program/recording.hpp"

namespace warpglass::program {

/// The Step page's state (docs/step.md) for one of the run's launches: its code, its configuration, and the
/// data that it found. The Error says why that launch cannot be opened.
Result<QJsonObject> stepPageKeys(const Recording& recording, std::size_t launch);

}  // namespace warpglass::program
