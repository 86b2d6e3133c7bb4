#pragma once

#include <QJsonObject>

#include "core/base/result.hpp"

namespace warpglass {

/// An editor lays out and highlights all of its text at once.
inline constexpr qsizetype mostEditedBytes = qsizetype{4} << 20;

/// Refuses a scene, or a deck, with a list or a text that would keep the window busy for minutes. The error
/// names the key.
Result<void> checkSceneLimits(const QJsonObject& scene);

}  // namespace warpglass
