#include "engine/launch/run.hpp"

#include <algorithm>

#include "core/analysis/silencing.hpp"
#include "core/base/say.hpp"
#include "core/launch/count.hpp"
#include "core/platform/machine.hpp"
#include "engine/compile/ptx_compiler.hpp"
#include "engine/launch/planning.hpp"

namespace warpglass::engine {
namespace {

using emulator::LaunchStatus;

/// It is empty if all of the blocks are recorded.
std::optional<std::vector<std::uint64_t>> recordedBlocks(const Run& run) {
    std::vector<std::uint64_t> blocks = trace::blocksToRecord(run.launch->call.config, run.setup.blocks);
    std::ranges::sort(blocks);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    return blocks.empty() ? std::nullopt : std::optional(blocks);
}

std::optional<compile::AssembledKernel> assemble(const Run& run, const std::stop_token& stop) {
    const std::string_view ptx = run.setup.code.ptx(run.setup.build);
    const std::string& name = run.launch->kernel->name;
    auto assembled = compile::assembleKernels(ptx.substr(0, ptx.find(moduleSeparator)),
                                              deviceOf(run.setup).capability, stop, name);
    // The PTX of a lesson or an example ends with the report that ptxas gave when Warpglass was built.
    constexpr std::size_t longestReport = 8192;
    if (const std::size_t report = ptx.rfind("/* ptxas -v"); !assembled && report != std::string_view::npos)
        assembled = compile::readPtxasReport(std::string(ptx.substr(report, longestReport)));
    if (!assembled || !assembled->contains(name)) return std::nullopt;
    return assembled->at(name);
}

PlanOptions settingsOf(const Run& run, const RunOptions& options) {
    const Setup& setup = run.setup;
    const auto keepGoing = [&options](const emulator::Progress& progress) {
        if (options.onProgress)
            options.onProgress(static_cast<double>(progress.finishedBlocks) /
                               static_cast<double>(std::max<std::uint64_t>(progress.totalBlocks, 1)));
        return !options.stop.stop_requested();
    };
    return {.settings = {.device = deviceOf(setup),
                         .checks = setup.checks,
                         .workBudget = setup.workBudget.value_or(emulator::defaultWorkBudget),
                         .hasBudgetOption = setup.workBudget.has_value(),
                         .order = setup.order,
                         .seed = setup.seed,
                         .keepGoing = keepGoing,
                         .threads = options.threads},
            .limits = emulator::limitsWithoutHostCode(setup.code.files),
            .linkedModules = run.linkedModules,
            .optsInToSharedMemory = setup.optsInToSharedMemory};
}

PlanOptions planOptionsOf(const Run& run, const RunOptions& options) {
    PlanOptions planned = settingsOf(run, options);
    // Only a block of more than 256 threads can run out of registers, and only ptxas knows how many a kernel
    // takes. The count of a debug build would mislead.
    if (run.module->debug || volume(run.launch->call.config.block) <= 256) return planned;
    if (const auto assembled = assemble(run, options.stop))
        planned.registersPerThread = assembled->registersPerThread;
    return planned;
}

Error tooLittleMemory() {
    return {say("This computer has too little memory for this launch."), say("Use smaller buffers.")};
}

/// Fills in the outcome, or the reason why the launch did not come to an end of its own.
void runWith(Run& run, const PlanOptions& options) {
    try {
        auto outcome =
            makePlan(run.setup, run.module, *run.launch, run.dataFileNames).and_then([&](LaunchPlan&& plan) {
                return runPlan(std::move(plan), options);
            });
        if (!outcome) {
            run.error = outcome.error();
            return;
        }
        static_cast<LaunchOutcome&>(run) = std::move(*outcome);
        if (run.stoppedAt) return;
        run.error = run.result().unsupported;
        if (run.result().status == LaunchStatus::Cancelled) run.error = Error{say("The launch was stopped.")};
    } catch (const std::bad_alloc&) {
        run.error = tooLittleMemory();
    } catch (const std::length_error&) {  // In a browser, no vector can be as long as the largest buffer.
        run.error = tooLittleMemory();
    }
}

/// `shown` is the result of the run that is being checked.
Result<emulator::FindingList> checkAsWritten(const Run& run, const emulator::LaunchResult& shown,
                                             const RunOptions& options) {
    Setup setup = run.setup;
    setup.build = BuildMode::AsWritten;
    Run check = prepareRun(std::move(setup), options.stop);
    if (check.error) return fail(*check.error);

    PlanOptions planned = planOptionsOf(check, options);
    emulator::LaunchSettings& settings = planned.settings;
    settings.counts = false;
    settings.workBudget = analysis::budgetAsWritten(settings.workBudget, shown);
    if (run.setup.oneBlock) planned.onlyBlocks = recordedBlocks(check);
    // A missing guard shows in the last block, so that is the place to start a long check.
    if (!run.ranEveryBlock) settings.order = emulator::WarpOrder::Descending;
    settings.keepGoing = [keepGoing = settings.keepGoing](const emulator::Progress& progress) {
        constexpr std::uint64_t reserveBytes = 500 << 20;
        return keepGoing(progress) && platform::availableMemoryBytes().value_or(reserveBytes) >= reserveBytes;
    };
    runWith(check, planned);
    if (check.error) return fail(*check.error);
    return check.result().findings;
}

void dropSilenced(Run& run, emulator::FindingList& findings) {
    const auto read = [&setup = run.setup](const std::string& path) -> std::optional<std::string> {
        if (const auto file = std::ranges::find(setup.code.files, path, &SourceFile::path);
            file != setup.code.files.end())
            return file->text;
        const auto file = setup.isOnDisk && hasExtension(path, ".ignore") ? readSource(path) : fail("");
        return file ? std::optional(file->text) : std::nullopt;
    };
    const emulator::FindingList all = std::exchange(findings, {});
    for (const emulator::Finding& finding : all.all())
        analysis::isSilenced(finding, read) ? void(++run.silencedFindings) : findings.add(finding);
}

/// Adds what only a run of every block can find, or one as written: the optimiser removes some mistakes, such
/// as a sum into a variable that was never set.
trace::Checked completeFindings(Run& run, emulator::LaunchResult& result, const RunOptions& options) {
    const bool isOptimised = run.setup.build == BuildMode::Optimised && !run.setup.isPtx() &&
                             result.status != LaunchStatus::Refused;
    std::optional<emulator::FindingList> more = options.wholeLaunch;
    if (isOptimised && run.setup.checks && (run.ranEveryBlock || run.setup.oneBlock) &&
        result.status != LaunchStatus::Hung) {
        if (const auto checked = checkAsWritten(run, result, options))
            more = *checked;
        else
            run.checkError = checked.error();
    }
    if (more) result.findings = analysis::combineFindings(result.findings, *more);
    dropSilenced(run, result.findings);
    if (!run.ranEveryBlock && !options.wholeLaunch) return trace::Checked::SomeBlocks;
    return isOptimised && !more ? trace::Checked::OnlyOptimised : trace::Checked::Wholly;
}

}  // namespace

Run performRun(Run run, const RunOptions& options) {
    if (run.error) return run;
    const LaunchConfig& config = run.launch->call.config;
    const auto blocks = options.stopAt ? std::vector{options.stopAt->thread.block} : recordedBlocks(run);
    const bool isHuge = Count{volume(config.grid)} * volume(config.block) > mostThreadsRunWhole;
    run.ranEveryBlock = options.runsEveryBlock || !blocks || !(run.setup.oneBlock || isHuge);

    PlanOptions planned = planOptionsOf(run, options);
    if (!run.ranEveryBlock) planned.onlyBlocks = blocks;
    if (options.records)
        planned.recording = {.blocks = blocks.value_or(std::vector<std::uint64_t>{}),
                             .sources = run.setup.code.files,
                             .stop = options.stopAt,
                             .followsValues = options.followsValues};
    planned.observers = options.observers;
    planned.completeFindings = [&](emulator::LaunchResult& result) {
        return completeFindings(run, result, options);
    };
    runWith(run, planned);
    return run;
}

Run makeRun(Setup setup, const RunOptions& options) {
    return performRun(prepareRun(std::move(setup), options.stop), options);
}

Result<timing::Estimate> estimateRun(Run& run, const std::stop_token& stop) try {
    if (run.error) return fail(*run.error);
    const RunOptions options{.stop = stop};
    PlanOptions planned = settingsOf(run, options);
    const auto assembled = assemble(run, stop);
    if (assembled) planned.registersPerThread = assembled->registersPerThread;
    auto estimate =
        makePlan(run.setup, run.module, *run.launch, run.dataFileNames, arguments::Filling::WhereRead)
            .and_then([&](LaunchPlan&& plan) { return estimatePlan(std::move(plan), planned); });
    if (estimate && !assembled)
        estimate->doubts.push_back(
            say("Without ptxas, the kernel is taken to use {} registers.", planned.registersPerThread));
    if (estimate && assembled && assembled->spillStoreBytes > 0)
        estimate->doubts.push_back(
            say("ptxas spills {} bytes of registers to local memory, and their time is not counted.",
                assembled->spillStoreBytes));
    return estimate;
} catch (const std::bad_alloc&) {
    return fail(tooLittleMemory());
} catch (const std::length_error&) {
    return fail(tooLittleMemory());
}

bool needsWholeCheck(const Run& run) {
    return run.trace && run.trace->checked == trace::Checked::SomeBlocks && !run.setup.oneBlock &&
           !run.result().findings.hasErrors();
}

Result<emulator::FindingList> checkWholeLaunch(const Run& run, const RunOptions& options) {
    return checkAsWritten(run, run.result(), options);
}

}  // namespace warpglass::engine
