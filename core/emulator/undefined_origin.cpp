#include "core/emulator/undefined_origin.hpp"

#include <fmt/core.h>

#include "core/emulator/machine.hpp"

namespace warpglass::emulator {
namespace {

const char* phraseFor(Use use) {
    switch (use) {
        case Use::Arithmetic: return "computes with it";
        case Use::Branch: return "branches on it";
        case Use::Addressing: return "uses it in an address";
        case Use::Atomic: return "uses it in an atomic operation";
        case Use::Printf: return "prints it";
        default: return "uses it in a warp operation";
    }
}

const char* fixFor(ptx::Space space) {
    switch (space) {
        case ptx::Space::Shared:
            return "Shared memory starts undefined: write each element, then __syncthreads(), before reading "
                   "it.";
        case ptx::Space::Local: return "Local variables start undefined: give it a value first.";
        default:
            return "New device memory is not zeroed: fill it first, with cudaMemcpy, cudaMemset or a kernel.";
    }
}

}  // namespace

Finding explainUndefined(const Machine& machine, const UndefinedOrigin& origin, const WarpStep& step,
                         std::uint32_t lane, Use use) {
    using Kind = UndefinedOrigin::Kind;
    Finding finding = machine.findingAt(
        origin.kind == Kind::Shuffle ? FindingKind::BarrierDivergence : FindingKind::Uninitialized, step,
        lane);
    const bool fetched = origin.kind == Kind::Memory || origin.kind == Kind::Shuffle;
    if (fetched) finding.where = machine.lineOf(origin.site);
    if (origin.reported && fetched) return finding;

    if (!fetched) {
        finding.message = capitalised(fmt::format(
            "{} takes {} that was never assigned, and {}. Give it a value where it is declared.",
            machine.describe(*finding.thread),
            origin.variable.empty() ? "a variable" : origin.variable + ", a variable", phraseFor(use)));
        return finding;
    }
    if (!hasLane(origin.lanes, lane)) lane = firstLane(origin.lanes);
    finding.thread = {origin.firstThread.block, origin.firstThread.thread + lane};
    finding.moment = origin.moment;
    const std::string who = capitalised(machine.describe(*finding.thread));
    const std::string then =
        origin.site.line == step.site.line
            ? fmt::format("and {}", phraseFor(use))
            : fmt::format("and line {} {}", machine.lineOf(step.site).line, phraseFor(use));
    if (origin.kind == Kind::Shuffle) {
        finding.message = fmt::format(
            "{} shuffles a value from lane {}, which takes no part in the shuffle, {}. That value is "
            "undefined. Keep all 32 lanes in the shuffle, and give the spare ones a neutral value.",
            who, origin.details[lane], then);
        return finding;
    }
    finding.address = origin.details[lane];
    finding.message =
        fmt::format("{} reads {}, which was never given a value, {}. {}", who,
                    origin.array->describeElement(static_cast<std::int64_t>(*finding.address - origin.base),
                                                  origin.bytes),
                    then, fixFor(origin.space));
    return finding;
}

}  // namespace warpglass::emulator
