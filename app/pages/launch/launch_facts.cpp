#include "app/pages/launch/launch_facts.hpp"

#include <QJsonArray>

namespace warpglass {
namespace {

constexpr std::uint32_t mostListedInFacts = 1024;

double amountFact(Count count) {
    return static_cast<double>(count);
}

QJsonArray indexFact(Index3 index) {
    return {amountFact(index.x), amountFact(index.y), amountFact(index.z)};
}

QJsonObject threadFact(const LaunchRecord& record, ThreadId id) {
    const ThreadRecord thread = record.thread(id);
    const auto [x, y, z] = record.mapping().coordinates(id);
    return {{"block", amountFact(id.block)},
            {"thread", amountFact(id.thread)},
            {"block_idx", indexFact(thread.blockIdx)},
            {"thread_idx", indexFact(thread.threadIdx)},
            {"position", QJsonArray{amountFact(x), amountFact(y), amountFact(z)}},
            {"warp", amountFact(thread.warp)},
            {"lane", amountFact(thread.lane)},
            {"element", thread.work.count > 0 ? QJsonValue(amountFact(thread.work.first)) : QJsonValue()}};
}

void addOwnerFacts(QJsonObject& facts, const LaunchRecord& record) {
    const Mapping& mapping = record.mapping();
    if (mapping.threads() > mostListedInFacts || mapping.elements() > mostListedInFacts) return;
    QJsonArray owners, idle;
    for (Count element = 0; element < mapping.elements(); ++element) {
        const auto owner = mapping.ownerOf(mapping.positionOf(element));
        owners << (owner ? QJsonValue(threadFact(record, *owner)) : QJsonValue());
    }
    for (Count flat = 0; flat < mapping.threads(); ++flat)
        if (const ThreadId id = mapping.threadAt(flat); record.thread(id).work.count == 0)
            idle << threadFact(record, id);
    facts["owners"] = owners;
    facts["idle"] = idle;
}

}  // namespace

QJsonObject launchFacts(const LaunchRecord& record, ThreadId selected) {
    const Mapping& mapping = record.mapping();
    QJsonArray waves;
    for (std::uint64_t block = 0; block < std::min<std::uint64_t>(mapping.blocks(), mostListedInFacts);
         ++block)
        waves << amountFact(record.waveOf(record.placement(block)) + 1);
    QJsonObject facts{{"valid", true},
                      {"blocks", amountFact(mapping.blocks())},
                      {"threads", amountFact(mapping.threads())},
                      {"warps", amountFact(mapping.warps())},
                      {"working_threads", amountFact(mapping.workingThreads())},
                      {"idle_threads", amountFact(mapping.threads() - mapping.workingThreads())},
                      {"empty_lanes", amountFact(mapping.emptyLanes())},
                      {"uncovered_elements", amountFact(mapping.uncoveredElements())},
                      {"blocks_per_sm", amountFact(record.blocksPerSm())},
                      {"resident_blocks", amountFact(record.blocksBefore(1))},
                      {"waiting_blocks", amountFact(mapping.blocks() - record.blocksBefore(1))},
                      {"waves", amountFact(record.waves())},
                      {"block_waves", waves},
                      {"selected", threadFact(record, selected)}};
    addOwnerFacts(facts, record);
    return facts;
}

QJsonObject refusalFacts(const LaunchRefusal& refusal) {
    const QStringList limits{"grid-axis", "block-axis", "block-threads", "shared", "registers"};
    return {{"valid", false},
            {"cuda_error", QString::fromStdString(refusal.errorName)},
            {"limit", limits[static_cast<int>(refusal.use.limit)]},
            {"asked", amountFact(refusal.use.asked)},
            {"most", amountFact(refusal.use.most)}};
}

}  // namespace warpglass
