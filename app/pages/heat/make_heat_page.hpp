#pragma once

#include "app/window/page.hpp"

namespace warpglass::heat {

Page* makeHeatPage();

}  // namespace warpglass::heat
