// What a launch left in memory, and how two such outcomes differ.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/arguments/element_type.hpp"

namespace warpglass::stepping {

/// A buffer or a __device__ variable.
struct Values {
    std::string name;
    std::string symbol;  ///< A variable's name in the PTX.
    arguments::ElementType element;
    std::vector<std::uint8_t> bytes;
    bool holdsPointers = false;  ///< So it differs from one device to the next.

    std::uint64_t count() const { return bytes.size() / element.scalarBytes; }
    const std::uint8_t* at(std::uint64_t index) const { return &bytes[index * element.scalarBytes]; }
};

struct Difference {
    std::uint64_t compared = 0;  ///< Numbers.
    std::uint64_t rounded = 0;   ///< Floats that are close, but not equal.
    std::uint64_t different = 0;
    /// The first that is different: "out[3]", and its value on each side.
    std::string place, left, right;
};

/// Pairs them by name, and passes over those that one side lacks or has in another size.
Difference compareResults(const std::vector<Values>& left, const std::vector<Values>& right);

}  // namespace warpglass::stepping
