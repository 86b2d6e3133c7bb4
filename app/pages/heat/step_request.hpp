#pragma once

#include <QJsonObject>

#include "app/pages/heat/settings.hpp"

namespace warpglass::heat {

/// The state that opens the Step page on the thread that computes the selected cell, with the plate's values.
/// Of a plate too large for the emulator it passes the blocks around that cell.
QJsonObject stepRequest(const HeatSettings& settings, const Plate& plate);

}  // namespace warpglass::heat
