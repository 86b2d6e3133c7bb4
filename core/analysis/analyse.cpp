#include "core/analysis/analyse.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "core/analysis/races.hpp"
#include "core/base/say.hpp"

namespace warpglass::analysis {
namespace {

using emulator::Finding;

constexpr std::size_t maxChildLaunches = 100'000;

/// Two lines that race with each other are one mistake, whichever came first in a given pair of threads.
void addRace(std::vector<Finding>& findings, Finding race) {
    const auto mirror = std::ranges::find_if(findings, [&](const Finding& known) {
        return known.kind == race.kind && known.severity == race.severity && known.where == race.otherWhere &&
               known.otherWhere == race.where;
    });
    if (mirror != findings.end())
        mirror->count += race.count;
    else
        findings.push_back(std::move(race));
}

/// A read that comes before the write it races with finds nothing there yet. That is the race again, and in
/// another schedule it would not happen.
bool isSymptomOfRace(const Finding& finding, const std::vector<Race>& races,
                     const emulator::Program& program) {
    return finding.kind == emulator::FindingKind::Uninitialized && finding.address &&
           std::ranges::any_of(races, [&](const Race& race) {
               const auto sameArray = emulator::sharedWindow.slotOf(race.address) ==
                                      emulator::sharedWindow.slotOf(*finding.address);
               return !race.sameValue && !writes(race.earlier.touch) && sameArray &&
                      program.line(race.earlier.line) == finding.where &&
                      race.earlier.line != race.later.line;
           });
}

void addChild(LaunchAnalysis& all, LaunchAnalysis child) {
    emulator::LaunchResult& result = all.result;
    // A refused child only gives its parent an error code.
    if (child.result.status != emulator::LaunchStatus::Refused) {
        result.status = child.result.status;
        result.cudaError = child.result.cudaError;
    }
    result.unsupported = child.result.unsupported;
    result.output += child.result.output;
    result.assertOutput += child.result.assertOutput;
    result.warpInstructions += child.result.warpInstructions;
    for (const Finding& finding : child.result.findings.all()) result.findings.add(finding);
    for (emulator::Note& note : child.result.notes)
        if (std::ranges::count(result.notes, note.where, &emulator::Note::where) == 0)
            result.notes.push_back(std::move(note));
    std::ranges::move(child.result.children, std::back_inserter(result.children));

    all.counters.warps += child.counters.warps;
    all.counters.total += child.counters.total;
    const auto placeOf = [](const LineCounters& line) { return std::tie(line.where.file, line.where.line); };
    auto& lines = all.counters.lines;
    for (const LineCounters& line : child.counters.lines) {
        auto known = std::ranges::lower_bound(lines, placeOf(line), {}, placeOf);
        if (known == lines.end() || known->where != line.where) known = lines.insert(known, {line.where});
        known->counters += line.counters;
    }
}

}  // namespace

Result<emulator::LaunchResult> findMistakes(emulator::Program& program,
                                            const emulator::LaunchRequest& request,
                                            std::span<emulator::Observer* const> observers) {
    RaceDetector detector;
    std::vector<emulator::Observer*> all;
    if (request.checks) all.push_back(&detector);
    all.insert(all.end(), observers.begin(), observers.end());
    auto result = emulator::launch(program, request, all);
    if (!result) return fail(result.error());

    const std::vector<Race> races = detector.races();
    std::vector<Finding> findings = result->findings.all();
    std::erase_if(findings, [&](const Finding& finding) { return isSymptomOfRace(finding, races, program); });
    for (const Race& race : races) addRace(findings, explainRace(race, program, request.config));
    std::ranges::stable_sort(findings, {}, &Finding::moment);
    result->findings = {};
    for (Finding& finding : findings) result->findings.add(std::move(finding));
    return result;
}

Result<LaunchAnalysis> analyseLaunch(emulator::Program& program, const emulator::LaunchRequest& request,
                                     std::span<emulator::Observer* const> observers) {
    CounterObserver counters;
    std::vector<emulator::Observer*> all{&counters};
    all.insert(all.end(), observers.begin(), observers.end());
    auto result = findMistakes(program, request, all);
    if (!result) return fail(result.error());
    return LaunchAnalysis{std::move(*result), counters.summary(program)};
}

Result<LaunchAnalysis> analyseWithChildren(emulator::Program& program,
                                           const emulator::LaunchRequest& request) {
    auto all = analyseLaunch(program, request);
    emulator::LaunchRequest next = request;
    next.onlyBlocks.reset();
    for (std::size_t i = 0;
         all && all->result.status == emulator::LaunchStatus::Finished && i < all->result.children.size();
         ++i) {
        const emulator::ChildLaunch& child = all->result.children[i];
        if (i == maxChildLaunches) {
            all->result.status = emulator::LaunchStatus::Hung;
            all->result.findings.add(
                {.kind = emulator::FindingKind::Hang,
                 .where = child.where,
                 .message = say(
                     "Kernels have launched {} further kernels, and go on. Check that the recursion ends.",
                     i)});
            break;
        }
        next.kernel = child.kernel;
        next.config = child.config;
        next.arguments = child.arguments;
        auto analysed = analyseLaunch(program, next);
        if (!analysed) return analysed;
        addChild(*all, std::move(*analysed));
    }
    return all;
}

}  // namespace warpglass::analysis
