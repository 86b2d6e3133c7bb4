// Finds the words of the source that made an access.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/trace/trace.hpp"

namespace warpglass::trace {

struct Subscript {
    /// "sum[i + s]". Only the array's name if the line holds no subscript that is known to be the one.
    std::string text;

    struct Term {
        std::string name;
        std::array<std::int64_t, lanesPerWarp> values{};
        bool isUniform = true;  ///< The same in all the lanes of the access.
    };
    std::vector<Term> terms;  ///< The variables in it.
};

/// PTX knows lines, not expressions. So each subscript of the array on that line is worked out from the
/// variables, and compared with the addresses that the lanes really used.
Subscript subscriptOf(const Trace& trace, const Access& access);

}  // namespace warpglass::trace
