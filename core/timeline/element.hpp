#pragma once

#include <cstdint>
#include <string>

#include "core/arguments/element_type.hpp"

namespace warpglass::timeline {

/// What a program's buffer holds, as far as its source tells. It may be a struct of the user's.
struct Element {
    std::string name;  ///< "float", "Particle"
    std::uint32_t bytes = 0;
    std::string scalar;  ///< The one type that it is made of, such as "float". Empty if there is none.

    bool known() const { return bytes != 0; }
    /// The type in which to show its numbers. Mixed and unknown data are shown as unsigned words.
    arguments::ElementType shownAs() const;
};

/// What a pointer of this C++ type, such as "float const*", points at. Unknown unless CUDA defines that.
Element pointeeOf(std::string_view pointerType);

}  // namespace warpglass::timeline
