#include "core/analysis/races.hpp"

#include <algorithm>
#include <cstring>

namespace warpglass::analysis {

using emulator::AccessKind;
using emulator::Address;
using emulator::forEachLane;
using emulator::Ordering;

static bool unordered(const BlockOrdering& ordering, const AccessRecord& earlier, const AccessRecord& later) {
    return earlier.exists() && !ordering.happenedBefore(earlier.epoch(), later.thread);
}

struct RaceDetector::Visit {
    const emulator::WarpStep& step;
    const emulator::MemoryAccess& access;
    Seat& seat;
    Memory& memory;
    AccessHistory& history;
    AccessRecord record;  ///< Of the lane being checked.

    std::uint32_t threadOf(std::uint32_t lane) const { return step.warp->index * lanesPerWarp + lane; }
    Address addressOf(std::uint32_t lane) const { return (*access.addresses)[lane]; }
    bool racesWith(const AccessRecord& earlier) const { return unordered(seat.ordering, earlier, record); }

    /// Moves `record` to `lane`, and calls onCell(page, cell) for each cell that the lane touches.
    template <class OnCell>
    void forEachCell(std::uint32_t lane, OnCell onCell) {
        record.thread = threadOf(lane) & 1023U;
        const std::uint64_t offset = addressOf(lane) - access.region.base;
        HistoryPage& page = history.pageAt(offset);
        const std::uint32_t shift = page.cellShiftFor(access.bytes);
        const auto start = static_cast<std::uint32_t>(offset % HistoryPage::bytes);
        // Pinned memory may start anywhere, so an aligned access can run over a page's end.
        const std::uint32_t end = std::min(start + access.bytes, HistoryPage::bytes);
        for (std::uint32_t cell = start >> shift; cell < end >> shift; ++cell) onCell(page, cell);
    }
};

namespace {

Touch touchOf(const emulator::Op& op, AccessKind kind) {
    if (kind == AccessKind::Atomic) return Touch::AtomicWrite;
    const bool store = kind == AccessKind::Store;
    if (op.ordering == Ordering::Plain) return store ? Touch::Write : Touch::Read;
    if (op.ordering == Ordering::Volatile) return store ? Touch::VolatileWrite : Touch::VolatileRead;
    return store ? Touch::AtomicWrite : Touch::AtomicRead;
}

/// Of two accesses that are not plain writes, only a plain read and an atomic write conflict.
bool conflict(Touch a, Touch b) {
    return (a == Touch::Read && b == Touch::AtomicWrite) || (a == Touch::AtomicWrite && b == Touch::Read);
}

Distance distance(const AccessRecord& a, const AccessRecord& b) {
    if (a.block != b.block) return Distance::OtherBlock;
    if (a.thread / lanesPerWarp != b.thread / lanesPerWarp) return Distance::SameBlock;
    return a.thread != b.thread ? Distance::SameWarp : Distance::SameThread;
}

/// The atomics on one word happen in a single order, so a thread that comes after the latest comes after all.
/// That is how the last block to take a ticket can reset the counter.
bool comesAfterAllAtomics(const Witnesses& witnesses, const AccessRecord& record,
                          const BlockOrdering& ordering) {
    return witnesses.latest.touch() == Touch::AtomicWrite &&
           witnesses.distant.touch() == Touch::AtomicWrite && !unordered(ordering, witnesses.latest, record);
}

void addWitness(Witnesses& witnesses, const AccessRecord& record, const BlockOrdering& ordering) {
    auto& [latest, distant] = witnesses;
    if ((distance(latest, record) >= distance(distant, record) || !unordered(ordering, distant, record)) &&
        unordered(ordering, latest, record))
        distant = latest;
    latest = record;
}

/// What to advise depends on all the races between the same two lines.
void judgeByItsKin(Race& race, const std::vector<Race>& all) {
    bool twoWrites = false, readAndWrite = false;
    for (const Race& other : all) {
        if (std::minmax(other.later.line, other.earlier.line) !=
            std::minmax(race.later.line, race.earlier.line))
            continue;
        if (other.sameValue == race.sameValue) race.farthest = std::max(race.farthest, other.farthest);
        (writes(other.later.touch) && writes(other.earlier.touch) ? twoWrites : readAndWrite) = true;
    }
    race.losesUpdates = twoWrites && readAndWrite && race.later.line == race.earlier.line;
}

}  // namespace

void RaceDetector::onBlockStart(const emulator::Block& block) {
    if (block.seat >= seats_.size()) seats_.resize(block.seat + 1);
    seats_[block.seat].emplace(
        Seat{BlockOrdering(static_cast<std::uint32_t>(flatIndexOfBlock_.size()), block.liveThreads)});
    flatIndexOfBlock_.push_back(block.flatIndex);
}

void RaceDetector::onBlockEnd(const emulator::Block& block) {
    seats_[block.seat].reset();
}

void RaceDetector::onBarrier(const emulator::Block& block) {
    Seat& seat = *seats_[block.seat];
    seat.ordering.passBarrier();
    const auto waiting =
        std::ranges::find_if(block.warps, [](const emulator::Warp& warp) { return warp.live != 0; });
    seat.lastBarrier = waiting->paths.front().site().line;
}

void RaceDetector::onWarpSync(const emulator::Warp& warp, emulator::LaneMask lanes) {
    seats_[warp.block->seat]->ordering.syncLanes(warp.index, lanes, lanes == warp.live);
}

void RaceDetector::onPartialBarrier(const emulator::Block& block, std::uint32_t warps) {
    seats_[block.seat]->ordering.syncWarps(warps);
}

void RaceDetector::onFence(const emulator::WarpStep& step, emulator::Scope scope) {
    seats_[step.warp->block->seat]->ordering.fence(step.warp->index, step.lanes, scope);
}

void RaceDetector::onAccess(const emulator::WarpStep& step, const emulator::MemoryAccess& access) {
    const ptx::Space space = access.region.space;
    if (space != ptx::Space::Global && space != ptx::Space::Shared) return;
    Seat& seat = *seats_[step.warp->block->seat];
    Memory& memory = space == ptx::Space::Shared ? seat.shared : global_;
    const Touch touch = touchOf(*step.op, access.kind);
    Visit visit{step,
                access,
                seat,
                memory,
                memory.histories[access.region.base],
                AccessRecord::of(seat.ordering.now(0), touch, step.site)};
    if (touch == Touch::Read) return checkRead(visit);
    if (touch == Touch::Write) return checkWrite(visit);
    checkSynchronising(visit);
}

/// Most accesses are reads of whole words that have no rival, so those take a short way.
[[gnu::flatten]] void RaceDetector::checkRead(Visit& visit) {
    const BlockOrdering& ordering = visit.seat.ordering;
    const emulator::Row& addresses = *visit.access.addresses;
    const Address base = visit.access.region.base;
    const std::uint32_t bytes = visit.access.bytes, firstThread = visit.threadOf(0);
    const AccessRecord common = visit.record;
    std::uint64_t pageNumber = UINT64_MAX;
    const AccessRecord* written = nullptr;
    Witnesses* words = nullptr;
    forEachLane(visit.access.lanes, [&](std::uint32_t lane) {
        const std::uint64_t offset = addresses[lane] - base;
        if (offset / HistoryPage::bytes != pageNumber) {
            pageNumber = offset / HistoryPage::bytes;
            HistoryPage& page = visit.history.pageAt(offset);
            words = page.cellShiftFor(bytes) == 2 && base % bytes == 0 ? page.witnesses(true) : nullptr;
            written = page.writes(false);
        }
        if (words == nullptr) return checkReadOrAtomic(visit, lane);
        AccessRecord record = common;
        record.thread = (firstThread + lane) & 1023U;
        const std::uint64_t first = offset % HistoryPage::bytes / 4;
        for (std::uint64_t word = first; word < first + bytes / 4; ++word) {
            if ((written != nullptr && unordered(ordering, written[word], record)) ||
                writes(words[word].latest.touch()) || writes(words[word].distant.touch()))
                return checkReadOrAtomic(visit, lane);
            addWitness(words[word], record, ordering);
        }
    });
}

[[gnu::noinline]] void RaceDetector::checkReadOrAtomic(Visit& visit, std::uint32_t lane) {
    const AccessRecord& record = visit.record;
    const AccessRecord* rival = nullptr;
    AccessRecord displaced;
    visit.forEachCell(lane, [&](HistoryPage& page, std::uint32_t cell) {
        if (const AccessRecord* written = page.writes(false);
            written != nullptr && visit.racesWith(written[cell]))
            rival = &written[cell];
        Witnesses& witnesses = page.witnesses(true)[cell];
        // Without a fence, a plain read after one's own atomic is far more often a missing barrier.
        if (record.touch() == Touch::Read && visit.seat.ordering.hasFenced() &&
            comesAfterAllAtomics(witnesses, record, visit.seat.ordering))
            witnesses.distant = {};
        for (const AccessRecord* witness : {&witnesses.latest, &witnesses.distant})
            if (conflict(record.touch(), witness->touch()) && visit.racesWith(*witness))
                rival = &(displaced = *witness);
        addWitness(witnesses, record, visit.seat.ordering);
    });
    if (rival == nullptr) return;
    // A thread that wrote the common value itself reads that value, whoever else is still writing it.
    const bool readsOwnValue = rival->touch() == Touch::RepeatedWrite && !writes(record.touch()) &&
                               visit.seat.repeatedWrites.contains({visit.step.warp->index, rival->line});
    if (!readsOwnValue) report(visit, lane, *rival, false);
}

void RaceDetector::checkWrite(Visit& visit) {
    const emulator::MemoryAccess& access = visit.access;
    // What `lane` would overwrite: the memory's contents, or what a lower lane of this instruction puts
    // there.
    const auto changesNothing = [&](std::uint32_t lane) {
        const auto mine = emulator::storedBytes(visit.step, lane);
        for (std::uint32_t lower = lane; lower-- > 0;)
            if (emulator::hasLane(access.lanes, lower) && visit.addressOf(lower) == visit.addressOf(lane))
                return mine == emulator::storedBytes(visit.step, lower);
        return std::memcmp(mine.data(),
                           access.region.data + access.region.indexOf(visit.addressOf(lane), lane),
                           access.bytes) == 0;
    };
    forEachLane(access.lanes, [&](std::uint32_t lane) {
        AccessRecord rivalWrite{}, rivalWitness{};
        bool repeated = false;
        visit.forEachCell(lane, [&](HistoryPage& page, std::uint32_t cell) {
            AccessRecord& written = page.writes(true)[cell];
            if (visit.racesWith(written)) {
                rivalWrite = written;
                repeated = changesNothing(lane);
            }
            written = visit.record;
            if (repeated) written.kind = static_cast<std::uint32_t>(Touch::RepeatedWrite);
            Witnesses* witnesses = page.witnesses(false);
            if (witnesses == nullptr) return;
            if (comesAfterAllAtomics(witnesses[cell], visit.record, visit.seat.ordering))
                witnesses[cell] = {};
            for (const AccessRecord& witness : {witnesses[cell].distant, witnesses[cell].latest})
                if (visit.racesWith(witness)) rivalWitness = witness;
            witnesses[cell] = {};
        });
        if (repeated) visit.seat.repeatedWrites.emplace(visit.step.warp->index, visit.step.site.line);
        // "counter++" in many threads shows best as two writes, unless they happen to write the same value.
        if (rivalWrite.exists() && (!repeated || !rivalWitness.exists()))
            return report(visit, lane, rivalWrite, repeated);
        // A reader that came after an earlier write of this same value saw that value anyway.
        const bool readerSawIt = repeated && rivalWitness.touch() != Touch::AtomicWrite &&
                                 rivalWrite.line == visit.record.line &&
                                 !(rivalWrite.block == visit.record.block &&
                                   rivalWrite.thread / lanesPerWarp == visit.step.warp->index);
        if (rivalWitness.exists()) report(visit, lane, readerSawIt ? rivalWrite : rivalWitness, readerSawIt);
    });
}

/// Atomic and volatile accesses carry order from thread to thread. A write needs a fence before it, or
/// release semantics. A read needs nothing: NVIDIA's own examples leave the second fence out, and a false
/// alarm costs more.
void RaceDetector::checkSynchronising(Visit& visit) {
    const emulator::Op& op = *visit.step.op;
    BlockOrdering& ordering = visit.seat.ordering;
    auto& handovers = visit.memory.handovers;
    const bool reads = visit.access.kind != AccessKind::Store;
    const bool releases = op.ordering == Ordering::Release || op.ordering == Ordering::AcquireRelease;
    if (visit.record.touch() == Touch::VolatileWrite) checkWrite(visit);
    forEachLane(visit.access.lanes, [&](std::uint32_t lane) {
        if (const auto handover = handovers.find(visit.addressOf(lane)); reads && handover != handovers.end())
            ordering.acquire(visit.threadOf(lane), handover->second);
        if (emulator::isCompareAndSwap(visit.step)) noteSeedsOfCompareAndSwap(visit, lane);
        if (visit.record.touch() != Touch::VolatileWrite) checkReadOrAtomic(visit, lane);
        if (!writes(visit.record.touch())) return;
        if (releases) ordering.fence(visit.step.warp->index, emulator::laneBit(lane), op.scope);
        if (ordering.hasFenced()) ordering.publish(visit.threadOf(lane), handovers[visit.addressOf(lane)]);
    });
}

/// The usual way to build an atomic from atomicCAS starts with a plain read. A stale value only costs it a
/// lap.
void RaceDetector::noteSeedsOfCompareAndSwap(Visit& visit, std::uint32_t lane) {
    visit.forEachCell(lane, [&](HistoryPage& page, std::uint32_t cell) {
        const auto& [latest, distant] = page.witnesses(true)[cell];
        for (const AccessRecord& witness : {latest, distant})
            if (witness.exists() && witness.touch() == Touch::Read &&
                distance(witness, visit.record) <= Distance::SameWarp)
                seedLines_.insert(witness.line);
    });
}

[[gnu::noinline]] void RaceDetector::report(const Visit& visit, std::uint32_t lane,
                                            const AccessRecord& earlier, bool sameValue) {
    const AccessRecord& later = visit.record;
    if (later.inLibrary && earlier.inLibrary) return;
    const Touch earlierTouch = earlier.touch() == Touch::RepeatedWrite ? Touch::Write : earlier.touch();
    Race& race = races_[{visit.step.site.line, later.touch(), emulator::LineId{earlier.line}, earlierTouch,
                         sameValue}];
    if (++race.count > 1 && distance(earlier, later) <= race.farthest) return;
    const emulator::Region& region = visit.access.region;
    race = {.later = {visit.step.thread(lane), later.touch(), visit.step.site.line},
            .earlier = {{flatIndexOfBlock_[earlier.block], earlier.thread}, earlierTouch, earlier.line},
            .sameValue = sameValue,
            .lastBarrier = visit.seat.lastBarrier,
            .element = region.info->describeElement(
                static_cast<std::int64_t>(visit.addressOf(lane) - region.base), visit.access.bytes),
            .address = visit.addressOf(lane),
            .moment = visit.step.moment,
            .count = race.count,
            .farthest = distance(earlier, later)};
}

std::vector<Race> RaceDetector::races() const {
    std::vector<Race> found;
    for (const auto& [key, race] : races_) {
        const Race::Side& reader = race.later.touch == Touch::Read ? race.later : race.earlier;
        if (!conflict(race.later.touch, race.earlier.touch) || !seedLines_.contains(reader.line))
            found.push_back(race);
    }
    for (Race& race : found) judgeByItsKin(race, found);
    std::ranges::stable_sort(found, {}, &Race::moment);
    return found;
}

}  // namespace warpglass::analysis
