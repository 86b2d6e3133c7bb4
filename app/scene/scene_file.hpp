// A scene is one JSON object: "format", "page", and the keys that this page's saveScene() writes.
#pragma once

#include <QJsonObject>
#include <cstdint>

#include "core/base/result.hpp"

namespace warpglass {

inline constexpr int sceneFormat = 1;
inline constexpr std::uint64_t maxSceneBytes = std::uint64_t{64} << 20;
inline constexpr const char* sceneSuffix = "warpglass";

/// Reads a JSON object from text in any encoding that a source may have. Errors name `fileName` and the line.
Result<QJsonObject> parseJsonObject(const QByteArray& bytes, const QString& fileName);

/// Refuses what is no scene, or one of a newer format.
Result<QJsonObject> parseScene(const QByteArray& bytes, const QString& fileName);

Result<QJsonObject> readScene(const QString& path);

/// Adds "format" and "page" to what a page saved.
QJsonObject makeScene(const QString& pageId, QJsonObject pageKeys);

/// Replaces the file in one step. A scene too large to be read again is refused.
Result<void> writeScene(const QString& path, const QJsonObject& scene);

}  // namespace warpglass
