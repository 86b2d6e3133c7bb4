// What goes into a compilation and what comes out, whether its product is PTX or a program.
#pragma once

#include <string>
#include <vector>

#include "app/compile/diagnostic.hpp"
#include "core/base/build_mode.hpp"
#include "core/base/source_text.hpp"
#include "core/launch/device_profile.hpp"

namespace warpglass::compile {

struct CompileOptions {
    BuildMode mode = BuildMode::AsWritten;
    ComputeCapability capability{9, 0};       ///< Anything above 9.0 compiles as 9.0.
    std::vector<std::string> includeFolders;  ///< As -I.
    std::vector<std::string> defines;         ///< As -D: "NAME" or "NAME=value".
};

struct CompileReport {
    std::vector<Diagnostic> diagnostics;
    std::string log;  ///< All that the compiler printed.
    /// The sources, then the user's own headers. Diagnostics and the PTX's .file entries use these paths.
    std::vector<SourceFile> userFiles;
    std::string toolkitRoot;  ///< The .file entries of the toolkit's headers start with this.
    int toolkitNumber = 0;
    bool fromCache = false;
};

struct CompileFailure {
    enum class Reason { BadCode, BadInput, NoCompiler, Cancelled };

    Reason reason = Reason::BadCode;
    Error error;  ///< For BadCode, the first error.
    CompileReport report;
};

template <class T>
using CompileResult = tl::expected<T, CompileFailure>;

}  // namespace warpglass::compile
