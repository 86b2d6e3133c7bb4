#pragma once

#include "core/heat/plate.hpp"

namespace warpglass::heat {

/// Starting plates. All have the standard walls.
enum class Room {
    HotWall,     ///< The standard plate, whose steady state is known exactly.
    Stove,       ///< A round heater and a cold window.
    HeatSink,    ///< Cold fins that reach towards the hot wall.
    Ember,       ///< A hot disc that nothing keeps hot.
    FineDetail,  ///< Hot and cold squares at every scale down to single cells.
};

Plate furnish(Room room, int size);

/// Above this size, only FineDetail visibly changes within seconds on every machine.
inline constexpr int largestPlainRoom = 512;

}  // namespace warpglass::heat
