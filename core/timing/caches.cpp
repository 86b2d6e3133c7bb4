// A cache keeps a line until about its own size in other lines has come in after it. Counting bytes in that
// way, and not sets and ways, lets the laps of a loop that were skipped push lines out too.
#include "core/timing/caches.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/memory_costs.hpp"
#include "core/platform/worker.hpp"
#include "core/timing/number_map.hpp"

namespace warpglass::timing {
namespace {

class CacheLevel {
public:
    explicit CacheLevel(double capacity) : capacity_(capacity) {}

    /// Whether a line that was last used at `used` is still there. Sets fill unevenly, so some lines go early
    /// and some stay long.
    bool keeps(std::uint64_t line, double used) const {
        const double luck =
            0.5 + static_cast<double>(emulator::scramble(emulator::scramble(line)) % 1024) / 1024;
        return filled_ - used < capacity_ * luck;
    }
    double now() const { return filled_; }
    void fill(double lines) { filled_ += lines * analysis::cacheLineBytes; }

private:
    double capacity_;
    double filled_ = 0;
};

/// One SM, and the blocks that it holds at once.
class SmCaches {
public:
    SmCaches(double l1Bytes, double l2Bytes, std::vector<ArrayRequests>& requests)
        : l1_(l1Bytes), l2_(l2Bytes), requests_(requests) {}

    /// The warps take turns, a region at a time.
    void run(std::span<BlockSample> blocks) {
        std::vector<Cursor> cursors;
        for (BlockSample& block : blocks)
            for (const std::vector<Event>& events : block.warps) cursors.push_back({&block, events});
        for (++round_; !cursors.empty(); ++round_) {
            platform::letOthersRun();
            for (Cursor& cursor : cursors) takeTurn(cursor);
            std::erase_if(cursors, [](const Cursor& cursor) { return cursor.events.empty(); });
        }
    }

private:
    struct Cursor {
        BlockSample* block = nullptr;
        std::span<const Event> events;
        float weight = 1;
        double skippedL1Lines = 0, skippedL2Lines = 0;
    };
    struct Line {
        double usedInL1 = 0, usedInL2 = 0;
        std::uint32_t fillRound = 0;
        /// Each of these has a bit for each sector.
        std::uint8_t inL1 = 0, arriving = 0, inL2 = 0, everInL2 = 0, dirty = 0, everDirty = 0;
        bool isArrivingFromAfar = false;
    };

    void takeTurn(Cursor& cursor) {
        bool hasAccessed = false;
        for (; !cursor.events.empty() && !(hasAccessed && cursor.events.front().startsRegion);
             cursor.events = cursor.events.subspan(1)) {
            const Event& event = cursor.events.front();
            if (event.access == emulator::noIndex || !cursor.block->accesses[event.access].isGlobal())
                continue;
            if (event.weight < std::exchange(cursor.weight, event.weight)) {
                l1_.fill(std::exchange(cursor.skippedL1Lines, 0));
                l2_.fill(std::exchange(cursor.skippedL2Lines, 0));
            }
            visit(cursor, cursor.block->accesses[event.access]);
            hasAccessed = true;
        }
    }

    void visit(Cursor& cursor, Access& access) {
        const std::span<const SectorUse> sectors = cursor.block->sectorsOf(access);
        for (auto next = sectors.begin(); next != sectors.end();) {
            const std::uint64_t number = next->sector / sectorsPerLine;
            std::uint8_t wanted = 0;
            for (; next != sectors.end() && next->sector / sectorsPerLine == number; ++next) {
                wanted |= static_cast<std::uint8_t>(1U << next->sector % sectorsPerLine);
                if (access.kind == Access::Kind::Store && next->bytes != UINT32_MAX) ++access.partialSectors;
                if (access.kind == Access::Kind::Atomic)
                    access.atomicPasses = static_cast<std::uint16_t>(access.atomicPasses + next->passes);
            }
            Line& line = lines_.at(number).first;
            if (const std::uint8_t missing = lookUpInL1(cursor, access, number, line, wanted); missing != 0)
                lookUpInL2(cursor, access, number, line, missing);
        }
        ArrayRequests& requests = requests_[access.array];
        if (access.kind == Access::Kind::Load)
            requests.askedOfL1 += static_cast<double>(cursor.weight) * access.sectorCount;
        (access.kind == Access::Kind::Load ? requests.read : requests.written) +=
            static_cast<double>(cursor.weight) * access.l2Sectors;
    }

    /// Gives the sectors that go on to L2, as all of a store's do.
    std::uint8_t lookUpInL1(Cursor& cursor, Access& access, std::uint64_t number, Line& line,
                            std::uint8_t wanted) {
        if (access.kind == Access::Kind::Atomic || access.bypassesL1) return wanted;
        if (line.inL1 == 0 || !l1_.keeps(number, line.usedInL1)) {
            line.inL1 = 0;
            l1_.fill(1);
            cursor.skippedL1Lines += cursor.weight - 1;
        }
        line.usedInL1 = l1_.now();
        const auto missing =
            static_cast<std::uint8_t>(wanted & ~std::exchange(line.inL1, line.inL1 | wanted));
        if (access.kind == Access::Kind::Store) return wanted;
        if (std::exchange(line.fillRound, round_) != round_)
            line.arriving = 0, line.isArrivingFromAfar = false;
        if ((line.arriving & wanted) != 0) {
            access.waitsForL2 = true;
            access.isNewToSm |= line.isArrivingFromAfar;
        }
        line.arriving |= missing;
        return missing;
    }

    void lookUpInL2(Cursor& cursor, Access& access, std::uint64_t number, Line& line, std::uint8_t wanted) {
        access.l2Sectors = static_cast<std::uint8_t>(access.l2Sectors + std::popcount(wanted));
        ++access.l2Lines;
        access.waitsForL2 = true;
        if (line.inL2 == 0 || !l2_.keeps(number, line.usedInL2)) {
            line.inL2 = line.dirty = 0;
            l2_.fill(1);
            cursor.skippedL2Lines += cursor.weight - 1;
        }
        line.usedInL2 = l2_.now();
        ArrayRequests& requests = requests_[access.array];
        const auto weighted = [&](unsigned sectors) {
            return static_cast<double>(cursor.weight) * std::popcount(sectors);
        };
        unsigned arriving = wanted & ~line.inL2 & 15U;
        if (access.kind != Access::Kind::Store && arriving != 0) {
            // DRAM gives two sectors at a time.
            arriving |= (arriving & 5U) << 1 | (arriving & 10U) >> 1;
            requests.readAgain += weighted(arriving & line.everInL2);
            access.isNewToSm = line.isArrivingFromAfar = true;
        }
        if (access.kind != Access::Kind::Load) {
            requests.writtenAgain += weighted(wanted & ~line.dirty & line.everDirty);
            line.everDirty |= line.dirty |= wanted;
        }
        line.everInL2 |= line.inL2 |= static_cast<std::uint8_t>(arriving);
    }

    CacheLevel l1_, l2_;
    std::vector<ArrayRequests>& requests_;
    NumberMap<Line> lines_;
    std::uint32_t round_ = 0;
};

}  // namespace

std::vector<ArrayRequests> runThroughCaches(Sample& sample, const Placement& placement, double sharing) {
    std::vector<ArrayRequests> requests(sample.arrays.size());
    // Small blocks come and go many times while a table stays in L1, so several waves share one cache.
    const std::size_t resident = placement.residentBlocks,
                      perSm = std::min<std::uint64_t>(placement.blocksOfBusiestSm(), sample.blocks.size());
    const double present =
        static_cast<double>(std::min(resident, sample.blocks.size())) / static_cast<double>(resident);
    // A line lies in the partition that is its home, and in each other one whose SMs have read it.
    const double partitions = placement.device.timing.l2Partitions;
    const double copies = 1 + (partitions - 1) * (1 - std::pow(1 - 1 / partitions, sharing));
    const double l2Bytes = placement.device.l2CacheBytes / copies * sharing / placement.busySms();
    std::optional<SmCaches> sm;
    for (std::size_t first = 0, onSm = perSm; first < sample.blocks.size();) {
        if (onSm >= perSm) sm.emplace(present * placement.l1Bytes, present * l2Bytes, requests), onSm = 0;
        const std::size_t count = std::min(resident, sample.blocks.size() - first);
        sm->run(std::span(sample.blocks).subspan(first, count));
        first += count;
        onSm += count;
    }
    return requests;
}

}  // namespace warpglass::timing
