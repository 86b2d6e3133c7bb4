// Each part of the SM serves requests in the order in which they come. A warp issues its instructions in
// order, and each only once its inputs are there.
#include "core/timing/replay.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

#include "core/emulator/lanes.hpp"
#include "core/platform/worker.hpp"

namespace warpglass::timing {
namespace {

/// A warp goes on while its request waits in a queue, unless the queue is longer than this many cycles.
constexpr double pipeQueue = 2, l1Queue = 40, memoryQueue = 1500;
constexpr double barrierCycles = 20, constantLatency = 28;
/// Results that were made more events ago than this are taken to be there.
constexpr std::size_t remembered = 512;
constexpr std::size_t mostStretches = 400;

struct Server {
    double free = 0;

    /// Gives the time at which it starts on a request.
    double take(double time, double cycles) {
        const double start = std::max(time, free);
        free = start + cycles;
        return start;
    }
};

class Sm {
public:
    Sm(std::vector<const BlockSample*> blocks, const Placement& placement, const Traffic& traffic,
       const Demands& demands)
        : blocks_(std::move(blocks)),
          timing_(placement.device.timing),
          traffic_(traffic),
          demands_(demands),
          warpsPerBlock_(blocks_.front()->warps.size()),
          slots_(std::min<std::size_t>(placement.residentBlocks, blocks_.size())),
          warps_(slots_.size() * warpsPerBlock_) {
        result.warps.resize((warps_.size() + schedulersPerSm - 1) / schedulersPerSm);
    }

    Replay result;
    std::vector<double> starts;  ///< There is one for each block.
    double end = 0;
    double seenCycles = 0, weightedCycles = 0;  ///< These are summed over warps.

    void run() {
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) startBlock(slot, 0);
        for (std::uint16_t turn = 1; !ready_.empty(); ++turn) {
            if (turn == 0) platform::letOthersRun();
            const auto [time, index] = ready_.top();
            ready_.pop();
            issue(index, time);
        }
        end = std::max({end, l1_.free, l2_.free, dram_.free, atomics_.free});
    }

private:
    struct Slot {
        const BlockSample* block = nullptr;
        double start = 0, end = 0;
        std::size_t live = 0;
        std::vector<std::size_t> atBarrier;
    };
    struct Warp {
        std::span<const Event> events;
        std::size_t next = 0;
        double time = 0;  ///< All of its cycles up to here are accounted for.
        double sharedDone = 0;
        std::array<double, remembered> results{};
    };
    struct Scheduler {
        Server issue;
        std::array<Server, pipeCount> pipes;
    };

    void startBlock(std::size_t index, double time) {
        if (starts.size() == blocks_.size()) return;
        Slot& slot = slots_[index];
        slot = {blocks_[starts.size()], blockStarts_.take(time, demands_.cyclesBetweenBlocks()), 0,
                warpsPerBlock_};
        starts.push_back(slot.start);
        if (starts.size() == std::max(slots_.size(), blocks_.size() / 2)) shownFrom_ = slot.start;
        for (std::size_t warp = index * warpsPerBlock_; warp < (index + 1) * warpsPerBlock_; ++warp) {
            warps_[warp].events = slot.block->warps[warp % warpsPerBlock_];
            warps_[warp].next = 0;
            warps_[warp].time = slot.start + static_cast<double>(warp % warpsPerBlock_);
            ready_.emplace(warps_[warp].time, warp);
        }
    }

    /// Accounts for a warp's cycles up to `until`, which `cause` is to blame for.
    void spend(std::size_t index, double until, Activity activity, const Event& cause) {
        Warp& warp = warps_[index];
        if (until <= warp.time) return;
        const double begin = std::exchange(warp.time, until), weighted = (until - begin) * cause.weight;
        const emulator::LineId line = cause.instruction->line;
        if (line >= result.cyclesByLine.size()) result.cyclesByLine.resize(line + 1);
        result.cyclesByLine[line] += weighted;
        result.cyclesByActivity[static_cast<std::size_t>(activity)] += weighted;
        seenCycles += until - begin;
        weightedCycles += weighted;
        if (index % schedulersPerSm != 0 || until <= shownFrom_) return;
        std::vector<Stretch>& shown = result.warps[index / schedulersPerSm];
        const Stretch stretch{static_cast<float>(std::max(begin - shownFrom_, 0.0)),
                              static_cast<float>(until - shownFrom_), activity, static_cast<int>(line)};
        if (!shown.empty() && shown.back().activity == activity && shown.back().line == stretch.line &&
            shown.back().end >= stretch.begin)
            shown.back().end = stretch.end;
        else if (shown.size() < mostStretches)
            shown.push_back(stretch);
    }

    static Activity waitFor(const BlockSample& block, const Event& event) {
        if (event.access == emulator::noIndex) return Activity::WaitsForResult;
        return block.accesses[event.access].isGlobal() ? Activity::WaitsForGlobal : Activity::WaitsForShared;
    }

    /// The busier DRAM has lately been, the longer a request queues there.
    double dramLatency(double time, double cycles) {
        constexpr double memory = 4000, mostLoad = 0.9;
        dramLoad_ = dramLoad_ * std::exp(-std::max(0.0, time - dramLoadAt_) / memory) + cycles / memory;
        dramLoadAt_ = std::max(dramLoadAt_, time);
        const double load = std::min(dramLoad_, mostLoad);
        return timing_.dramLatency + timing_.dramQueueCycles * load / (1 - load) * 2 * chance();
    }

    double chance() {
        return static_cast<double>(emulator::scramble(emulator::scramble(++draws_)) % 4096) / 4096;
    }

    /// Gives when the result is there, and moves `proceed` to when the warp can go on.
    double access(Warp& warp, const Access* access, const Demand& demand, double time, double& proceed) {
        if (access != nullptr && access->kind == Access::Kind::ConstantLoad) {
            const double start = constant_.take(time, demand.constant);
            proceed = std::max(proceed, start - l1Queue);
            return start + (demand.constant > 0 ? demand.constant + constantLatency : constantLatency / 2);
        }
        const double start = l1_.take(time, demand.l1), through = start + demand.l1;
        proceed = std::max(proceed, start - l1Queue);
        if (access == nullptr || !access->isGlobal())
            return (warp.sharedDone = through) + timing_.sharedLatency;
        if (!access->waitsForL2 || demand.l1 == 0) return through + timing_.l1Latency;

        const double atL2 = demand.l2 > 0 ? l2_.take(start, demand.l2) + demand.l2 : through;
        const double served =
            demand.atomics > 0 ? atomics_.take(atL2, demand.atomics) + demand.atomics : atL2;
        const double atDram = demand.dram > 0 ? dram_.take(atL2, demand.dram) + demand.dram : atL2;
        const double latency = dramLatency(atL2, demand.dram);
        proceed = std::max(proceed, std::max(served, atDram) - memoryQueue);
        // An access of many lines waits for the slowest.
        const double dramShare = traffic_.arrays[access->array].dramShare * std::max<int>(1, access->l2Lines);
        if (access->isNewToSm && chance() < dramShare) return std::max({served, through, atDram}) + latency;
        return std::max(served, through) + timing_.l2Latency;
    }

    void issue(std::size_t index, double time) {
        Warp& warp = warps_[index];
        Slot& slot = slots_[index / warpsPerBlock_];
        if (warp.next == warp.events.size()) return endWarp(index, time);
        const Event& event = warp.events[warp.next];
        const Demand demand = demands_.of(*slot.block, event);
        const Cost& cost = demand.cost;
        Scheduler& scheduler = schedulers_[index % schedulersPerSm];
        const double issued = scheduler.issue.take(time, cost.slots);
        spend(index, issued, Activity::WaitsForUnit, event);
        spend(index, issued + cost.slots, Activity::Issues, event);

        double started = issued;
        for (const PipeUse& use : cost.pipes)
            if (use.pipe != Pipe::None)
                started = std::max(
                    started, scheduler.pipes[static_cast<std::size_t>(use.pipe)].take(issued, use.cycles));
        spend(index, started - pipeQueue, Activity::WaitsForUnit, event);
        double done = started + cost.latency, proceed = cost.hold > 0 ? started + cost.hold : 0;
        if (event.access != emulator::noIndex || event.instruction->kind == Instruction::Kind::Shuffles)
            done = access(warp,
                          event.access != emulator::noIndex ? &slot.block->accesses[event.access] : nullptr,
                          demand, issued, proceed);
        spend(index, proceed, waitFor(*slot.block, event), event);
        warp.results[warp.next++ % remembered] = done;
        if (event.instruction->kind != Instruction::Kind::WaitsAtBarrier) return awaitInputs(index);
        slot.atBarrier.push_back(index);
        releaseBarrier(slot, 0);
    }

    void awaitInputs(std::size_t index) {
        Warp& warp = warps_[index];
        if (warp.next < warp.events.size())
            for (const std::uint16_t back : warp.events[warp.next].inputs) {
                if (back == 0 || back >= remembered) continue;
                const double there = warp.results[(warp.next - back) % remembered];
                if (there <= warp.time) continue;
                const Event& input = warp.events[warp.next - back];
                spend(index, there, waitFor(*slots_[index / warpsPerBlock_].block, input), input);
            }
        ready_.emplace(warp.time, index);
    }

    void releaseBarrier(Slot& slot, double time) {
        if (slot.atBarrier.size() < slot.live) return;
        for (const std::size_t index : slot.atBarrier)
            time = std::max({time, warps_[index].time, warps_[index].sharedDone});
        for (const std::size_t index : slot.atBarrier) {
            spend(index, time + barrierCycles, Activity::WaitsAtBarrier,
                  warps_[index].events[warps_[index].next - 1]);
            awaitInputs(index);
        }
        slot.atBarrier.clear();
    }

    void endWarp(std::size_t index, double time) {
        Slot& slot = slots_[index / warpsPerBlock_];
        if (--slot.live > 0) return releaseBarrier(slot, time);
        end = std::max(end, time);
        result.blockCycles += (time - slot.start) / static_cast<double>(blocks_.size());
        startBlock(index / warpsPerBlock_, time + timing_.blockTurnaroundCycles);
    }

    std::vector<const BlockSample*> blocks_;
    const TimingProfile& timing_;
    const Traffic& traffic_;
    const Demands& demands_;
    std::size_t warpsPerBlock_;
    std::vector<Slot> slots_;
    std::vector<Warp> warps_;
    std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>,
                        std::greater<>>
        ready_;
    std::array<Scheduler, schedulersPerSm> schedulers_;
    Server blockStarts_, l1_, constant_, l2_, dram_, atomics_;
    double dramLoad_ = 0, dramLoadAt_ = 0;
    double shownFrom_ = INFINITY;
    std::uint64_t draws_ = 0;
};

/// `count` of the sampled blocks, with as much work on average as all of them. The busiest SM is one that has
/// had the heaviest.
std::vector<const BlockSample*> chooseBlocks(const Sample& sample, std::size_t count) {
    const std::size_t sampled = sample.blocks.size();
    std::vector<std::size_t> order(sampled);
    std::iota(order.begin(), order.end(), 0);
    if (count < sampled) {
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t index) { return sample.blocks[index].work; });
        for (std::size_t index = 0; index < count; ++index) order[index] = order[index * sampled / count];
        order.resize(count);
        std::ranges::sort(order);
    }
    std::vector<const BlockSample*> blocks;
    for (std::size_t index = 0; index < count; ++index)
        blocks.push_back(&sample.blocks[order[index % order.size()]]);
    return blocks;
}

}  // namespace

Replay replay(const Sample& sample, const Placement& placement, const Traffic& traffic,
              const Demands& demands, std::uint64_t effort) {
    std::uint64_t events = 0;
    for (const BlockSample& block : sample.blocks)
        for (const std::vector<Event>& warp : block.warps) events += warp.size() + 1;
    // Whole waves are left out, so that the last wave is as full as it will be.
    const std::uint64_t all = placement.blocksOfBusiestSm(), resident = placement.residentBlocks;
    constexpr std::uint64_t mostWaves = 32;
    const std::uint64_t affordable =
        std::clamp<std::uint64_t>(effort * sample.blocks.size() / events / resident, 2, mostWaves);
    const std::uint64_t waves = (all + resident - 1) / resident, replayed = std::min(waves, affordable);
    const std::uint64_t count = all - (waves - replayed) * resident;
    Sm sm(chooseBlocks(sample, count), placement, traffic, demands);
    sm.run();

    // The first wave starts with an empty SM, so the later ones are the better guide.
    const std::uint64_t steadyWaves = replayed > 2 ? replayed - 2 : 1;
    const double waveCycles = count == all
                                  ? 0
                                  : (sm.starts[count - 1] - sm.starts[count - 1 - steadyWaves * resident]) /
                                        static_cast<double>(steadyWaves);
    const double withSkippedLaps = sm.seenCycles > 0 ? sm.weightedCycles / sm.seenCycles : 1;
    sm.result.cycles = (sm.end + waveCycles * static_cast<double>(waves - replayed)) * withSkippedLaps;
    sm.result.blockCycles *= withSkippedLaps;
    return std::move(sm.result);
}

}  // namespace warpglass::timing
