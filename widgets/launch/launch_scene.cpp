#include "widgets/launch/launch_scene.hpp"

#include <algorithm>

namespace warpglass {
namespace {

std::uint64_t carryOver(std::uint64_t flat, Dim3 from, Dim3 to) {
    const Index3 index = unflatten(flat, from);
    return flatten({std::min(index.x, to.x - 1), std::min(index.y, to.y - 1), std::min(index.z, to.z - 1)},
                   to);
}

}  // namespace

LaunchScene::LaunchScene(QObject* parent)
    : QObject(parent), record_(std::make_shared<LaunchRecord>(LaunchSetup{.data = Dim3{}})) {}

void LaunchScene::setRecord(std::shared_ptr<const LaunchRecord> record) {
    const LaunchSetup &before = record_->setup(), &after = record->setup();
    const bool sameShape = before.config == after.config && before.data == after.data;
    thread_ = {
        carryOver(thread_.block, before.config.grid, after.config.grid),
        static_cast<std::uint32_t>(carryOver(thread_.thread, before.config.block, after.config.block))};
    if (!sameShape || before.indexing != after.indexing) element_.reset();
    record_ = std::move(record);
    if (!sameShape) emit reshaped();
    emit changed();
}

std::optional<Index3> LaunchScene::element() const {
    if (element_) return element_;
    const Work work = record_->thread(thread_).work;
    if (work.count == 0) return std::nullopt;
    return mapping().positionOf(work.first);
}

void LaunchScene::select(ThreadId thread) {
    if (thread.block >= mapping().blocks() || thread.thread >= mapping().threadsPerBlock()) return;
    thread_ = thread;
    element_.reset();
    emit selectionMoved();
    emit changed();
}

void LaunchScene::selectElement(Index3 position) {
    thread_ = mapping().ownerOf(position).value_or(thread_);
    element_ = position;
    emit selectionMoved();
    emit changed();
}

void LaunchScene::setColouring(Colouring colouring) {
    if (std::exchange(colouring_, colouring) != colouring) emit changed();
}

QColor LaunchScene::colourOf(std::uint64_t block, std::uint32_t warp, const Theme& theme) const {
    if (colouring_ == Colouring::Warp) return theme.fill(warp);
    if (colouring_ == Colouring::Sm) return theme.fill(record_->placement(block).sm);
    // Neighbours along any axis get different colours.
    const Index3 index = unflatten(block, mapping().grid());
    return theme.fill(std::uint64_t{index.x} + 3ULL * index.y + 2ULL * index.z);
}

QString LaunchScene::blockName(std::uint64_t block) const {
    return QString::fromStdString(describe(unflatten(block, mapping().grid()), mapping().grid()));
}

QString LaunchScene::threadName(std::uint32_t thread) const {
    return QString::fromStdString(describe(unflatten(thread, mapping().block()), mapping().block()));
}

QString countText(Count count) {
    return QString::fromStdString(groupedDigits(count));
}

QString shortCountText(Count count) {
    constexpr Count longest = 9'999'999'999;
    if (count <= longest) return countText(count);
    const QStringList parts = QString::number(static_cast<double>(count), 'e', 2).split("e+");
    QString exponent;
    for (const QChar digit : parts[1]) exponent += QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹").at(digit.digitValue());
    return parts[0] + QStringLiteral("\u00a0×\u00a010") + exponent;
}

}  // namespace warpglass
