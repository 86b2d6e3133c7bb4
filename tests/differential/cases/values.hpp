// Inputs. They are made with integer arithmetic alone, so every compiler and library gives the same ones.
#pragma once

#include <string_view>

#include "tests/differential/cases/case.hpp"

namespace warpglass::differential {

/// SplitMix64. Draw at most once per expression: C++ leaves the order of operands open.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next();
    std::uint64_t below(std::uint64_t limit) { return next() % limit; }

    template <class List>
    const auto& pick(const List& list) {
        return list[below(std::size(list))];
    }

private:
    std::uint64_t state_;
};

/// FNV-1a, continued from `start`.
std::uint64_t digestOf(std::string_view bytes, std::uint64_t start = 0xcbf29ce484222325);

/// The size of the register that holds a type of forms.txt; 1 for a predicate.
int registerBits(std::string_view type);

/// Zeros, limits, subnormals, infinities, NaNs and ties. `all` adds those that matter only to conversions.
Words edgeValues(std::string_view type, bool all);

/// Of any size, but most often of a size at which operands interact.
std::uint64_t randomValue(std::string_view type, Random& random);

/// Words for a whole number of warps: the edge values of the first two types in every pairing, then random
/// ones.
Words inputFor(const std::vector<std::string>& types, std::uint64_t seed);

}  // namespace warpglass::differential
