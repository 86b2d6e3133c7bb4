#include "core/emulator/bypass.hpp"

#include <utility>

#include "core/emulator/reconvergence.hpp"

namespace warpglass::emulator {
namespace {

/// The optimiser may fold the store of an early return into that of the main path. What is stored, or where,
/// then comes from a register that each path sets in its own way.
bool mayServeAnEarlyReturn(const Code& code, const Op& store) {
    if (code.module->debug) return false;
    std::vector<std::vector<const Op*>> writers(code.slotCount());
    for (const Op& op : code.ops)
        for (std::uint32_t i = 0; i < op.resultCount; ++i) writers[op.results[i]].push_back(&op);
    for (std::vector<const Op*> waiting{&store}; !waiting.empty();) {
        const Op& op = *waiting.back();
        waiting.pop_back();
        for (std::uint32_t i = 0; i < op.sourceCount; ++i) {
            const std::vector<const Op*> found = std::exchange(writers[op.sources[i]], {});
            if (found.size() > 1) return true;
            waiting.insert(waiting.end(), found.begin(), found.end());
        }
    }
    return false;
}

}  // namespace

std::optional<ThreadId> findBypasser(const Block& block, const Path& waiting,
                                     std::optional<std::uint32_t> warp, LaneMask lanes) {
    const Frame* kernel = waiting.frame.get();
    std::uint32_t pc = waiting.pc;
    for (; kernel->caller; kernel = kernel->caller.get()) pc = kernel->callPc;
    const Code& code = *kernel->code;
    std::uint32_t cleared = noIndex;
    for (const Block::Departure& departure : block.departures) {
        if (departure.warp != warp.value_or(departure.warp) || (departure.lanes & lanes) == 0 ||
            departure.lastStore == cleared)
            continue;
        const Op& store = code.ops[departure.lastStore];
        if (store.attribution.ownLine && postDominates(code, departure.lastStore, pc) &&
            !mayServeAnEarlyReturn(code, store))
            return block.warps[departure.warp].thread(firstLane(departure.lanes & lanes));
        cleared = departure.lastStore;
    }
    return std::nullopt;
}

}  // namespace warpglass::emulator
