#include "app/cli/finding_output.hpp"

#include <cstdio>

#include <fmt/core.h>

namespace warpglass::cli {

void printRemark(compile::Diagnostic::Severity severity, const emulator::SourceLine& where,
                 const std::string& message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", compile::Diagnostic{severity, where.file, where.line, message}.text());
}

void printFindings(const emulator::FindingList& findings) {
    using Severity = compile::Diagnostic::Severity;
    for (const emulator::Finding& finding : findings.all())
        printRemark(finding.severity == emulator::Severity::Error ? Severity::Error : Severity::Warning,
                    finding.where,
                    fmt::format("{} [{}{}]", finding.message, nameOf(finding.kind),
                                finding.count > 1 ? fmt::format(", {} times", finding.count) : ""));
}

}  // namespace warpglass::cli
