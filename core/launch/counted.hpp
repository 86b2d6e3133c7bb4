#pragma once

#include <cstdint>
#include <string>

#include "core/launch/count.hpp"

namespace warpglass {

enum class Noun : std::uint8_t {
    Access,
    Array,
    Block,
    Byte,
    Grid,
    Instruction,
    Lane,
    Page,
    Pass,
    Problem,
    Sector,
    Thread,
    Value,
    Warp
};

/// "1 lane", "1,024 bytes".
std::string counted(Count count, Noun noun);

}  // namespace warpglass
