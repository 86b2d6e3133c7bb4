#include "engine/compile/recipe.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "core/base/say.hpp"
#include "engine/compile/build_cache.hpp"
#include "engine/compile/old_code.hpp"
#include "engine/compile/source_set.hpp"
#include "engine/compile/tool_limits.hpp"
#include "engine/compile/workspace.hpp"

namespace warpglass::compile {
namespace {

using Reason = CompileFailure::Reason;

std::string cacheKey(const Recipe& recipe, const Toolkit& toolkit, const Workspace::Contents& contents) {
    const CompileOptions& options = contents.options;
    std::string setting =
        fmt::format("2 {} {} {} {} {} {}\n{}\n", toolkit.nvcc, toolkit.version, contents.sourceCount,
                    static_cast<int>(options.mode), static_cast<int>(options.origin),
                    fmt::join(options.flags.language.words(), " "), fmt::join(options.flags.defines, "\n"));
    if (options.unitNumber) setting += fmt::format("unit {}\n", *options.unitNumber);
    for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH"})
        if (const char* value = std::getenv(variable)) setting += fmt::format("{}={}\n", variable, value);
    for (const std::string& folder : options.flags.includeFolders)
        setting += "-I" + folderOf(folder + "/file", options.origin) + "\n";
    for (const SourceFile& file : contents.files) setting += folderOf(file.path, options.origin) + "\n";

    std::vector<std::string_view> parts{recipe.identity, setting, contents.preamble};
    for (const SourceFile& file : contents.files) parts.insert(parts.end(), {file.path, file.text});
    return fingerprint(parts);
}

void explainError(Diagnostic& error, const CompileReport& report) {
    std::string advice = adviceFor(error, report.userFiles);
    if (const auto refusal = refusedFileIn(error.message, report.origin))
        error.message = *refusal;
    else if (advice.empty() && error.message.ends_with("No such file or directory"))
        advice = say("If it is in another folder, name that folder with -I.");
    if (!advice.empty()) error.message += (error.message.ends_with('.') ? " " : ". ") + advice;
}

void addLog(CompileReport& report, std::string log) {
    std::vector<std::string> userPaths;
    for (const SourceFile& file : report.userFiles) userPaths.push_back(file.path);
    for (Diagnostic& diagnostic : parseDiagnostics(log, userPaths)) {
        if (diagnostic.severity == Diagnostic::Severity::Error) explainError(diagnostic, report);
        report.diagnostics.push_back(std::move(diagnostic));
    }
    report.log = std::move(log);
}

Error firstError(const CompileReport& report) {
    const auto error =
        std::ranges::find(report.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    if (error == report.diagnostics.end())
        return {.cause = say("The compiler failed: {}", lineOf(report.log, 1)),
                .fix = say("nvcc needs a host compiler that it supports, such as g++.")};
    return {.cause = "error: " + error->message, .file = error->file, .line = error->line};
}

/// Whether nvcc refused because a kernel launches a kernel, or calls into another file.
bool asksForSeparateCompilation(const std::string& log) {
    return log.find("separate compilation mode") != std::string::npos ||
           log.find("Unresolved extern function") != std::string::npos;
}

}  // namespace

CompileResult<Product> followRecipe(const Recipe& recipe, std::vector<SourceFile> sources,
                                    const CompileOptions& options, const std::stop_token& stop) {
    CompileReport report{.origin = options.origin};
    const auto refuse = [&report](Reason reason, Error error) {
        return tl::unexpected(CompileFailure{reason, std::move(error), std::move(report)});
    };
    const std::size_t sourceCount = sources.size();
    for (SourceFile& source : sources)
        if (source.path.empty()) source.path = "untitled.cu";
    report.userFiles = withLocalHeaders(std::move(sources), options);
    const auto toolkit = requireToolkit();
    if (!toolkit) return refuse(Reason::NoCompiler, toolkit.error());
    report.toolkitRoot = toolkit->root;
    report.toolkitNumber = toolkit->number;
    OldCode oldCode = findOldCode(report.userFiles);
    report.diagnostics = std::move(oldCode.notes);

    Workspace::Contents contents{report.userFiles, sourceCount, std::move(oldCode.header), options};
    contents.options.flags.language.takeFromComments(contents.files);
    const std::string key = cacheKey(recipe, *toolkit, contents);
    if (auto cached = findCachedBuild(key)) {
        report.fromCache = true;
        addLog(report, std::move(cached->log));
        return Product{cached->productPath, std::move(report)};
    }

    auto workspace = Workspace::create(*toolkit, std::move(contents), stop);
    if (!workspace) return refuse(Reason::BadInput, workspace.error());
    bool made = recipe.make(*workspace, false);
    if (!made && asksForSeparateCompilation(workspace->log())) {
        workspace->takeLogAfter(0);
        made = recipe.make(*workspace, true);
    }
    if (stop.stop_requested())
        return refuse(Reason::Cancelled, {.cause = say("The compilation was cancelled.")});
    addLog(report, workspace->log());
    if (!made) return refuse(Reason::BadCode, firstError(report));

    const std::string path = workspace->folder() / "product";
    storeBuild(key, {path, report.log}, workspace->filesRead());
    return Product{path, std::move(report), std::make_shared<const Workspace>(std::move(*workspace))};
}

int virtualArchitecture(ComputeCapability capability) {
    return std::clamp(capability.number(), 75, 90);
}

}  // namespace warpglass::compile
