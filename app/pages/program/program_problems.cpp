#include "app/pages/program/program_problems.hpp"

#include <algorithm>

#include "app/pages/program/program_page.hpp"
#include "app/scene/code_json.hpp"
#include "core/base/say.hpp"
#include "core/platform/child_process.hpp"
#include "core/replay/story.hpp"

namespace warpglass {
namespace {

using MarkKind = LineMark::Kind;

ProgramSentence endingOf(const program::Outcome& outcome) {
    const program::ProgramRun& run = outcome.run();
    if (run.ending == ProcessResult::Ending::Cancelled)
        return {ProgramPage::tr("You stopped the program. If it would never have ended, look for an endless "
                                "loop after its last call here."),
                {},
                true};
    if (run.timeline.unsupported)
        return {
            QString::fromStdString(retold(run.timeline.unsupported->cause, run.timeline.phrases)), {}, true};
    const bool hasCrashEvent = !run.timeline.events.empty() && run.timeline.events.back().call == "crash";
    if (run.ending == ProcessResult::Ending::Signalled || hasCrashEvent)
        return {
            ProgramPage::tr("The program crashed in the host's code (%1). What it did until then is shown.")
                .arg(QString::fromStdString(platform::crashName(run.exitCode))),
            {},
            true};
    const std::size_t findings = run.timeline.findings.all().size();
    QString text = run.exitCode == 0
                       ? ProgramPage::tr("The program has ended")
                       : ProgramPage::tr("The program has ended with status %1").arg(run.exitCode);
    text =
        outcome.ranOnGpu
            ? ProgramPage::tr("%1, on the real GPU. Only the emulator records calls and looks for mistakes.")
                  .arg(text)
        : findings == 0 && run.foundProblem()
            ? ProgramPage::tr("%1: it failed, though no mistake in its use of CUDA was found.").arg(text)
        : findings == 0 ? ProgramPage::tr("%1, and no mistake was found.").arg(text)
                        : QString::fromStdString(sayCount(findings, "{}, with {} problem in its code.",
                                                          "{}, with {} problems in its code.",
                                                          text.toStdString(), findings));
    if (run.timeline.cutShort)
        text += ProgramPage::tr(" Only its first %L1 calls were kept.").arg(run.timeline.events.size());
    return {text, {}, run.foundProblem()};
}

}  // namespace

QString shownName(const program::Outcome& outcome, const std::string& path) {
    return path.empty() ? QString()
                        : QString::fromStdString(portablePath(path, outcome.files().front().path));
}

std::vector<ProgramProblem> problemsOf(const program::Outcome& outcome) {
    using Severity = compile::Diagnostic::Severity;
    const timeline::Timeline& timeline = outcome.run().timeline;
    std::vector<ProgramProblem> problems;
    const auto add = [&](MarkKind kind, const emulator::SourceLine& where, const QString& label,
                         const std::string& message, std::optional<std::uint32_t> step = {}) {
        problems.push_back(
            {kind, shownName(outcome, where.file), where.line, label, QString::fromStdString(message), step});
    };
    const auto stepOf = [&](const std::vector<std::uint32_t>& events, std::size_t index) {
        return index < events.size() && events[index] < timeline.events.size() ? events[index] + 1
                                                                               : replay::lastStep(timeline);
    };
    for (const compile::Diagnostic& diagnostic : outcome.recorded.diagnostics)
        add(diagnostic.severity == Severity::Error     ? MarkKind::Error
            : diagnostic.severity == Severity::Warning ? MarkKind::Warning
                                                       : MarkKind::Note,
            {diagnostic.file, diagnostic.line}, ProgramPage::tr("compiler"), diagnostic.message);
    if (outcome.error) add(MarkKind::Error, {}, ProgramPage::tr("not run"), outcome.error->text());
    for (std::size_t index = 0; const emulator::Finding& finding : timeline.findings.all())
        add(finding.severity == emulator::Severity::Error ? MarkKind::Error : MarkKind::Warning,
            finding.where, QString::fromStdString(translated(nameOf(finding.kind))),
            retold(finding.message, timeline.phrases), stepOf(timeline.findingEvents, index++));
    if (const auto& error = timeline.unsupported)
        add(MarkKind::Error, {error->file, error->line}, ProgramPage::tr("unsupported"),
            joined(retold(error->cause, timeline.phrases), retold(error->fix, timeline.phrases)),
            replay::lastStep(timeline));
    for (std::size_t index = 0; const timeline::Note& note : timeline.notes)
        add(note.isFailure ? MarkKind::Error : MarkKind::Note, note.where,
            note.isFailure ? ProgramPage::tr("failure") : ProgramPage::tr("note"),
            retold(note.message, timeline.phrases), stepOf(timeline.noteEvents, index++));
    std::ranges::stable_sort(problems, std::greater(), &ProgramProblem::kind);
    return problems;
}

std::size_t printedBy(const ProgramSelection& selection) {
    if (selection.step() == selection.lastStep()) return SIZE_MAX;
    return selection.step() == 0 ? 0 : selection.moment().event->outputBytes;
}

ProgramSentence sentenceOf(const program::Outcome& outcome, const ProgramSelection& selection) {
    if (outcome.error) return {QString::fromStdString(outcome.error->cause), {}, true};
    if (!outcome.hasRun())
        return {ProgramPage::tr("The program could not be built, so nothing ran."), {}, true};
    if (selection.step() == selection.lastStep()) return endingOf(outcome);
    if (selection.step() == 0)
        return {
            ProgramPage::tr("Host and device are two processors, each with a memory of its own. The host "
                            "starts main, and makes every call.")};
    const replay::Sentence told =
        replay::tellCall(selection.timeline(), selection.moment(), selection.paging());
    return {QString::fromStdString(told.text), QString::fromStdString(told.badge), told.isWrong};
}

}  // namespace warpglass
