#include "core/emulator/grid_runner.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "core/base/say.hpp"
#include "core/emulator/barriers.hpp"
#include "core/emulator/calls.hpp"
#include "core/emulator/machine.hpp"
#include "core/emulator/parallel_blocks.hpp"
#include "core/platform/worker.hpp"

namespace warpglass::emulator {
namespace {

constexpr std::uint64_t workBetweenReports = 200'000;
/// The first blocks run in order, until they have done enough work to judge the others by.
constexpr std::uint64_t leastSampleWork = 20'000;
/// Less work than this is over before other threads would have started.
constexpr std::uint64_t leastSharedWork = 200'000;

}  // namespace

GridRunner::GridRunner(Machine& machine, const Code& kernel, std::uint64_t capacity)
    : machine_(machine),
      request_(machine.request),
      kernel_(kernel),
      capacity_(capacity),
      clusters_(machine.attempt.runsBlocksAlone ? Clusters(request_.config.grid, {}) : machine.clusters),
      chosen_(request_.onlyBlocks ? std::optional(clusters_.completed(*request_.onlyBlocks)) : std::nullopt),
      total_(chosen_ ? chosen_->size() : volume(request_.config.grid)),
      blocks_(machine, [this](const Block& block) {
          checkBudget(block);
          reportProgress();
      }) {
    // Multiplying by a number that shares no factor with the total visits every block once.
    if (request_.settings.order == WarpOrder::Shuffled && total_ > 1)
        for (stride_ = scramble(scramble(request_.settings.seed + 1)) % total_;
             std::gcd(stride_, total_) != 1;)
            ++stride_;
}

void GridRunner::run(Positions positions) {
    for (started_ = finished_ = positions.begin; finished_ < positions.end;) {
        if (isWorthSharingOut())
            return runBlocksInParallel(machine_, kernel_, {started_, positions.end},
                                       machine_.work / finished_);
        // Waiting blocks get their turn when all that can run beside them have started.
        const bool room =
            started_ < positions.end && (waiting_.size() < capacity_ || started_ % clusters_.size() != 0);
        std::unique_ptr<Block> block;
        if (auto& queue = pastClusterBarrier_.empty() ? waiting_ : pastClusterBarrier_;
            !room || !pastClusterBarrier_.empty()) {
            block = std::move(queue.front());
            queue.pop_front();
        } else {
            block = startBlock();
        }
        ++machine_.regionsVersion;
        const std::uint64_t memoryBefore = machine_.memoryDigest;
        const BlockOutcome outcome = blocks_.run(*block);
        if (outcome == BlockOutcome::Finished) {
            finishBlock(std::move(block));
            continue;
        }
        machine_.requireOrder();
        if (outcome == BlockOutcome::AtClusterBarrier) {
            tryToRelease(*atClusterBarrier_.emplace_back(std::move(block))->cluster);
            continue;
        }
        if (outcome == BlockOutcome::Stuck && !machine_.readGlobalMemory) stopAtEndlessLoop(*block);
        stuckInARow_ = outcome == BlockOutcome::Stuck && !room && machine_.memoryDigest == memoryBefore
                           ? stuckInARow_ + 1
                           : 0;
        if (stuckInARow_ > waiting_.size()) stopAtEndlessLoop(*block);
        waiting_.push_back(std::move(block));
    }
}

void GridRunner::tryToRelease(const std::vector<Block*>& cluster) {
    std::vector<const Block*> members;
    std::ranges::copy_if(cluster, std::back_inserter(members),
                         [](const Block* block) { return block != nullptr; });
    const bool hasAllStarted = &cluster != latestCluster_.get() || started_ % clusters_.size() == 0;
    if (!hasAllStarted || members.empty() || !std::ranges::all_of(members, &Block::waitsForCluster)) return;
    for (Observer* observer : machine_.observers) observer->onClusterBarrier(members);
    for (std::unique_ptr<Block>& block : atClusterBarrier_)
        if (block->cluster.get() == &cluster)
            pastClusterBarrier_.emplace_back(std::move(block))->waitsForCluster = false;
    std::erase(atClusterBarrier_, nullptr);
}

bool GridRunner::isWorthSharingOut() const {
    return clusters_.size() == 1 && machine_.attempt.mayUseThreads && !machine_.hasUsedOrder &&
           waiting_.empty() && machine_.work >= leastSampleWork && total_ - finished_ > 1 &&
           total_ - finished_ >= leastSharedWork / (machine_.work / finished_ + 1);
}

std::uint64_t GridRunner::flatIndexOf(std::uint64_t position) const {
    __extension__ using Wide = unsigned __int128;
    if (chosen_) return (*chosen_)[position];
    const std::uint64_t count = total_ / clusters_.size();
    std::uint64_t cluster = position / clusters_.size();
    if (request_.settings.order == WarpOrder::Descending) cluster = count - 1 - cluster;
    if (request_.settings.order == WarpOrder::Shuffled)
        cluster = static_cast<std::uint64_t>((Wide{cluster} * stride_ + request_.settings.seed) % count);
    return clusters_.blockOf(cluster, static_cast<std::uint32_t>(position % clusters_.size()));
}

std::unique_ptr<Block> GridRunner::startBlock() {
    std::unique_ptr<Block> block = spare_ ? std::move(spare_) : std::make_unique<Block>();
    if (waiting_.empty()) machine_.hasUsedOrder = machine_.digestsMemory = false;
    block->flatIndex = flatIndexOf(started_++);
    block->index = unflatten(block->flatIndex, request_.config.grid);
    if (clusters_.size() > 1) {
        const std::uint32_t rank = clusters_.rankOf(block->index);
        if (rank == 0) latestCluster_ = std::make_shared<std::vector<Block*>>(clusters_.size());
        (*(block->cluster = latestCluster_))[rank] = block.get();
    }
    block->sm = static_cast<std::uint32_t>(block->flatIndex % std::max(request_.settings.device.smCount, 1U));
    block->liveThreads = block->threadsAtLastBarrier =
        static_cast<std::uint32_t>(volume(request_.config.block));
    block->announcedWarps = {};
    for (SharedStorage& storage : block->shared) storage.data.clear();
    if (freeResidentIndices_.empty()) freeResidentIndices_.push_back(residentIndexCount_++);
    block->residentIndex = freeResidentIndices_.back();
    freeResidentIndices_.pop_back();

    block->warps.resize(warpsPerBlock(request_.config.block));
    Profile& profile = machine_.profiles.of(kernel_, {});
    for (std::uint32_t i = 0; i < block->warps.size(); ++i) {
        const auto lanes =
            LaneMask::fromBits(lowBits(std::min(block->liveThreads - i * lanesPerWarp, lanesPerWarp)));
        Warp& warp = block->warps[i];
        warp = {.block = block.get(),
                .index = i,
                .threads = lanes,
                .live = lanes,
                .paths = std::move(warp.paths),
                .tallies = std::move(warp.tallies)};
        warp.tallies.clear();
        warp.paths.push_back(
            {.lanes = lanes,
             .frame = acquireFrame(machine_, kernel_, kernel_.ops[0].attribution.within({}))});
        warp.paths.back().frame->profile = &profile;
    }
    for (Observer* observer : machine_.observers) observer->onBlockStart(*block);
    return block;
}

void GridRunner::finishBlock(std::unique_ptr<Block> block) {
    for (Observer* observer : machine_.observers) observer->onBlockEnd(*block);
    freeResidentIndices_.push_back(block->residentIndex);
    if (block->cluster) {
        std::ranges::replace(*block->cluster, block.get(), nullptr);
        tryToRelease(*block->cluster);
    }
    spare_ = std::move(block);
    stuckInARow_ = 0;
    ++finished_;
    reportProgress();
}

void GridRunner::reportProgress() {
    if (machine_.work - workAtLastReport_ < workBetweenReports) return;
    workAtLastReport_ = machine_.work;
    platform::letOthersRun();
    if (request_.settings.keepGoing && !request_.settings.keepGoing({finished_, total_}))
        machine_.stop(LaunchStatus::Cancelled);
}

/// A hang at the loop that the block is in, with the name of a thread in it as its message so far.
Finding GridRunner::hangIn(const Block& block) const {
    const Warp* warp = nullptr;
    const Path* path = nullptr;
    for (const Warp& each : block.warps) {
        for (const Path& candidate : each.paths) {
            if (path != nullptr &&
                (path->state == Path::State::Ready || candidate.state != Path::State::Ready))
                continue;
            warp = &each;
            path = &candidate;
        }
    }
    Finding finding = machine_.findingAt(FindingKind::Hang, viewOf(*warp, *path), firstLane(path->lanes));
    finding.moment = machine_.moment;
    finding.message = capitalised(machine_.describe(*finding.thread));
    return finding;
}

std::string GridRunner::blocksLeftOut() const {
    if (started_ == total_ || waiting_.size() + 1 < capacity_) return {};
    return say(
        "The {} holds only {} of these blocks at once, so the other {} cannot start until "
        "one ends. Blocks can wait for each other only if all are resident: use fewer "
        "blocks, or end the kernel and launch another.",
        request_.settings.device.name, capacity_, total_ - started_);
}

void GridRunner::stopAtEndlessLoop(const Block& block) const {
    Finding finding = hangIn(block);
    if (!machine_.readGlobalMemory)
        finding.message =
            say("{} goes round this loop for ever: each lap leaves everything as it was. Check that the "
                "loop changes what its condition tests.",
                finding.message);
    else if (const std::string leftOut = blocksLeftOut(); !leftOut.empty())
        finding.message = joined(say("{} waits in this loop for ever.", finding.message), leftOut);
    else
        finding.message =
            say("{} goes round this loop for ever: no lap changes anything, and no running thread changes "
                "the memory that it reads. Check the loop's condition, and that a lock is always released.",
                finding.message);
    machine_.stop(LaunchStatus::Hung, std::move(finding));
}

void GridRunner::checkBudget(const Block& block) const {
    if (machine_.work - machine_.workAtLastExit <= request_.settings.workBudget) return;
    Finding finding = hangIn(block);
    finding.message =
        say("{} is still running here, and no thread has finished in the last {} units of "
            "work. Check that the loop's condition can become false.",
            finding.message, request_.settings.workBudget);
    if (request_.settings.hasBudgetOption)
        finding.message = joined(finding.message, say("If it is just long, raise the budget with --budget."));
    if (block.warps[finding.thread->thread / lanesPerWarp].paths.back().spinning)
        finding.message = joined(finding.message, blocksLeftOut());
    machine_.stop(LaunchStatus::Hung, std::move(finding));
}

}  // namespace warpglass::emulator
