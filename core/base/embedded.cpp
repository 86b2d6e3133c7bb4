#include "core/base/embedded.hpp"

#include <string>

namespace warpglass {

std::optional<std::string_view> findEmbedded(EmbeddedFiles files, std::string_view name) {
    for (const EmbeddedFile& file : files)
        if (file.name == name) return file.contents;
    return std::nullopt;
}

std::optional<std::string_view> findEmbeddedPtx(EmbeddedFiles files, std::string_view sourceName,
                                                BuildMode mode) {
    const char* suffix = mode == BuildMode::AsWritten ? ".as-written.ptx" : ".optimised.ptx";
    return findEmbedded(files, std::string(sourceName) + suffix);
}

}  // namespace warpglass
