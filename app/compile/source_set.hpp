#pragma once

#include <string>
#include <vector>

#include "core/base/source_text.hpp"

namespace warpglass::compile {

/// The sources followed by the user's own headers that they include, directly or not. A header's path is
/// relative if its includer's is. Conditions are ignored, so it may list one that the compiler skips.
std::vector<SourceFile> withLocalHeaders(std::vector<SourceFile> sources,
                                         const std::vector<std::string>& includeFolders);

/// The folder of `path`, absolute and free of links. Neither has to exist.
std::string realFolderOf(const std::string& path);

}  // namespace warpglass::compile
