#include "widgets/launch/lattice.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace warpglass {
namespace {

Dim3 anySize(std::uint32_t most) {
    const auto axis = rc::gen::oneOf(rc::gen::just(1U), rc::gen::inRange(1U, most));
    return {*axis, *axis, *axis};
}

RC_GTEST_PROP(Lattice, FindsEachItemWhereItIsDrawn, ()) {
    const Dim3 size = anySize(UINT32_MAX);
    const Lattice lattice({.size = size, .room = {37, 16}});
    const Index3 index{*rc::gen::inRange(0U, size.x), *rc::gen::inRange(0U, size.y),
                       *rc::gen::inRange(0U, size.z)};
    const WorldRect rect = lattice.rectOf(index);
    RC_ASSERT(lattice.indexNear({rect.x + 0.5L, rect.y + 0.5L}) == index);
}

RC_GTEST_PROP(Lattice, TilesAreFewHoweverLargeTheSize, ()) {
    const Lattice lattice({.size = anySize(UINT32_MAX), .room = {37, 16}});
    const Coord side = std::max(lattice.extent().width, lattice.extent().height) / *rc::gen::inRange(1, 1000);
    const auto tiles = lattice.tiles({0, 0, side, side}, side / 50);
    RC_ASSERT(tiles.size() <= 104U * 104U);
}

RC_GTEST_PROP(Lattice, CloseUpEachItemHasItsOwnTile, ()) {
    const Dim3 size = anySize(20);
    const Lattice lattice({.size = size, .gap = 0.3L, .room = {9, 5}});
    const auto tiles = lattice.tiles({0, 0, lattice.extent().width, lattice.extent().height}, 0);
    RC_ASSERT(tiles.size() == volume(size));
    for (const Lattice::Tile& tile : tiles) RC_ASSERT(tile.single());
}

}  // namespace
}  // namespace warpglass
