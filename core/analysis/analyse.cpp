#include "core/analysis/analyse.hpp"

#include <algorithm>

#include "core/analysis/races.hpp"

namespace warpglass::analysis {
namespace {

using emulator::Finding;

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

}  // namespace

Result<LaunchAnalysis> analyseLaunch(emulator::Program& program, const emulator::LaunchRequest& request,
                                     std::span<emulator::Observer* const> observers) {
    CounterObserver counters;
    RaceDetector detector;
    std::vector<emulator::Observer*> all{&counters};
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
    return LaunchAnalysis{std::move(*result), counters.summary(program)};
}

}  // namespace warpglass::analysis
