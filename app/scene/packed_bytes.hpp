// Bytes as a text in a scene: base64 of their count, big-endian in 4 bytes, and of their zlib stream.
#pragma once

#include <QString>
#include <optional>
#include <string>
#include <string_view>

namespace warpglass {

/// `level` is zlib's, from 1 for the fastest to 9.
QString packBytes(std::string_view bytes, int level = 6);

/// Empty if the text is damaged, or holds more than `mostBytes`. It never takes more memory than that.
std::optional<std::string> unpackBytes(const QString& text, std::size_t mostBytes);

}  // namespace warpglass
