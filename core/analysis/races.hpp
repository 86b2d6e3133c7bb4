#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/analysis/access_history.hpp"
#include "core/analysis/race_report.hpp"
#include "core/emulator/observer.hpp"

namespace warpglass::analysis {

/// Finds races in shared and global memory from what orders the accesses, not from how they happened to fall.
class RaceDetector final : public emulator::Observer {
public:
    void onBlockStart(const emulator::Block& block) override;
    void onBlockEnd(const emulator::Block& block) override;
    void onAccess(const emulator::WarpStep& step, const emulator::MemoryAccess& access) override;
    void onBarrier(const emulator::Block& block) override;
    void onWarpSync(const emulator::Warp& warp, emulator::LaneMask lanes) override;
    void onPartialBarrier(const emulator::Block& block, std::uint32_t warps) override;
    void onFence(const emulator::WarpStep& step, emulator::Scope scope) override;

    /// The races of the launch so far, in the order they happened.
    std::vector<Race> races() const;

private:
    struct Memory {
        std::unordered_map<emulator::Address, AccessHistory> histories;  ///< By the array's base.
        std::unordered_map<emulator::Address, Handover> handovers;       ///< By the atomic word.
    };
    struct Seat {
        BlockOrdering ordering;
        Memory shared;
        emulator::LineId lastBarrier = 0;
        /// For each warp, the lines on which it wrote a value that others wrote too.
        std::set<std::pair<std::uint32_t, emulator::LineId>> repeatedWrites;
    };
    /// One warp instruction on one array, while its lanes are checked in turn.
    struct Visit;

    void checkRead(Visit& visit);
    void checkWrite(Visit& visit);
    void checkSynchronising(Visit& visit);
    void checkReadOrAtomic(Visit& visit, std::uint32_t lane);
    void noteSeedsOfCompareAndSwap(Visit& visit, std::uint32_t lane);
    void report(const Visit& visit, std::uint32_t lane, const AccessRecord& earlier, bool sameValue);

    Memory global_;
    std::vector<std::optional<Seat>> seats_;
    std::vector<std::uint64_t> flatIndexOfBlock_;
    using RaceKey = std::tuple<emulator::LineId, Touch, emulator::LineId, Touch, bool>;
    std::map<RaceKey, Race> races_;
    /// Lines whose plain read only gives an atomicCAS loop its first guess.
    std::set<emulator::LineId> seedLines_;
};

}  // namespace warpglass::analysis
