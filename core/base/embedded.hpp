// Files built into the program by cmake/Embed.cmake.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/base/build_mode.hpp"

namespace warpglass {

struct EmbeddedFile {
    std::string_view name;      ///< The file's name without its folder.
    std::string_view contents;  ///< Followed by a zero byte.
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

std::optional<std::string_view> findEmbedded(EmbeddedFiles files, std::string_view name);

/// The PTX that warpglass_embed_ptx() compiled from `sourceName`, such as "reduce.cu". Its .file entry for
/// the source is that name, and findEmbedded() gives the source itself.
std::optional<std::string_view> findEmbeddedPtx(EmbeddedFiles files, std::string_view sourceName,
                                                BuildMode mode);

}  // namespace warpglass
