// The code that a scene carries under its key "source", so that it opens with no compiler.
#pragma once

#include <QJsonObject>
#include <optional>
#include <string>
#include <vector>

#include "core/base/build_mode.hpp"
#include "core/base/source_text.hpp"

namespace warpglass {

struct SceneCode {
    /// The source, and then the user's headers and further sources.
    std::vector<SourceFile> files;
    /// Empty for a build that was not made.
    std::string asWrittenPtx, optimisedPtx;

    std::string& ptx(BuildMode mode) { return mode == BuildMode::AsWritten ? asWrittenPtx : optimisedPtx; }
    const std::string& ptx(BuildMode mode) const {
        return mode == BuildMode::AsWritten ? asWrittenPtx : optimisedPtx;
    }
    bool operator==(const SceneCode&) const = default;
};

/// {"name", "text", "files": [{"name", "text"}], "ptx": {"as-written", "optimised"}}. Every path, those in
/// the PTX too, is made portable. `code` has at least one file.
QJsonObject codeValue(const SceneCode& code);

/// Empty if `value` is no such object. No name that it gives is absolute or leads out of a folder.
std::optional<SceneCode> readCode(const QJsonValue& value);

/// `path` as seen from the folder of `sourcePath` or, if it lies elsewhere, its bare name. A header of the
/// toolkit keeps enough of its path to be known as one.
std::string portablePath(const std::string& path, const std::string& sourcePath);

}  // namespace warpglass
