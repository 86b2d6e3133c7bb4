#include "core/launch/mapping.hpp"

#include <algorithm>

namespace warpglass {
namespace {

/// How many of the `length` positions from `start` lie below `end`.
std::uint32_t countBelow(Count start, std::uint32_t length, Count end) {
    return start >= end ? 0 : static_cast<std::uint32_t>(std::min<Count>(length, end - start));
}

std::uint32_t blocksToCover(Count elements, Count threads) {
    return static_cast<std::uint32_t>(
        std::min<Count>(divideUp(elements, std::max<Count>(threads, 1)), UINT32_MAX));
}

}  // namespace

std::optional<Indexing> findIndexing(std::string_view name) {
    const auto found = std::ranges::find(indexingNames, name);
    if (found == indexingNames.end()) return std::nullopt;
    return static_cast<Indexing>(found - indexingNames.begin());
}

Mapping::Mapping(Dim3 grid, Dim3 block, std::optional<Dim3> data, Indexing indexing)
    : grid_(grid), block_(block), indexing_(indexing) {
    for (int axis = 0; axis < 3; ++axis) extents_[axis] = data ? along(*data, axis) : reach(axis);
}

Count Mapping::workingThreads() const {
    if (indexing_ != Indexing::Cartesian) return std::min(threads(), elements());
    Count working = 1;
    for (int axis = 0; axis < 3; ++axis) working *= std::min(reach(axis), extents_[axis]);
    return working;
}

Count Mapping::uncoveredElements() const {
    return indexing_ == Indexing::GridStride ? 0 : elements() - workingThreads();
}

std::uint32_t Mapping::workingThreadsIn(std::uint64_t block) const {
    if (indexing_ != Indexing::Cartesian)
        return countBelow(flatIndex({block, 0}), threadsPerBlock(), elements());
    const auto corner = coordinates({block, 0});
    std::uint32_t working = 1;
    for (int axis = 0; axis < 3; ++axis)
        working *= countBelow(corner[axis], along(block_, axis), extents_[axis]);
    return working;
}

ThreadId Mapping::threadAt(Count flatIndex) const {
    return {static_cast<std::uint64_t>(flatIndex / threadsPerBlock()),
            static_cast<std::uint32_t>(flatIndex % threadsPerBlock())};
}

std::array<Count, 3> Mapping::coordinates(ThreadId id) const {
    const Index3 blockIdx = unflatten(id.block, grid_), threadIdx = unflatten(id.thread, block_);
    return {Count{blockIdx.x} * block_.x + threadIdx.x, Count{blockIdx.y} * block_.y + threadIdx.y,
            Count{blockIdx.z} * block_.z + threadIdx.z};
}

Work Mapping::workOf(ThreadId id) const {
    if (indexing_ == Indexing::Cartesian) {
        const auto [x, y, z] = coordinates(id);
        if (x >= extents_[0] || y >= extents_[1] || z >= extents_[2]) return {};
        return {(z * extents_[1] + y) * extents_[0] + x, 1};
    }
    const Count first = flatIndex(id);
    if (first >= elements()) return {};
    return {first, indexing_ == Indexing::Flat ? 1 : divideUp(elements() - first, threads())};
}

Count Mapping::elementAt(Index3 position) const {
    return (position.z * extents_[1] + position.y) * extents_[0] + position.x;
}

Index3 Mapping::positionOf(Count element) const {
    return {static_cast<std::uint32_t>(element % extents_[0]),
            static_cast<std::uint32_t>(element / extents_[0] % extents_[1]),
            static_cast<std::uint32_t>(element / extents_[0] / extents_[1])};
}

std::optional<ThreadId> Mapping::ownerOf(Index3 position) const {
    if (indexing_ != Indexing::Cartesian) {
        const Count element = elementAt(position);
        if (indexing_ == Indexing::Flat && element >= threads()) return std::nullopt;
        return threadAt(element % threads());
    }
    Index3 blockIdx, threadIdx;
    for (int axis = 0; axis < 3; ++axis) {
        if (along(position, axis) >= reach(axis)) return std::nullopt;
        along(blockIdx, axis) = along(position, axis) / along(block_, axis);
        along(threadIdx, axis) = along(position, axis) % along(block_, axis);
    }
    return ThreadId{flatten(blockIdx, grid_), static_cast<std::uint32_t>(flatten(threadIdx, block_))};
}

Dim3 coveringGrid(Dim3 block, Dim3 data, Indexing indexing) {
    if (indexing != Indexing::Cartesian)
        return {blocksToCover(Count{data.x} * data.y * data.z, volume(block))};
    return {blocksToCover(data.x, block.x), blocksToCover(data.y, block.y), blocksToCover(data.z, block.z)};
}

}  // namespace warpglass
