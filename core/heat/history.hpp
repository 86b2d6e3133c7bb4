#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/heat/plate.hpp"

namespace warpglass::heat {

/// Probes A to D.
using Probes = std::array<std::optional<Cell>, 4>;

inline char probeName(std::size_t index) {
    return static_cast<char>('A' + index);
}

struct Reading {
    std::uint64_t step = 0;
    double seconds = 0;  ///< Spent solving, up to here.
    std::array<std::optional<float>, std::tuple_size_v<Probes>> probes;
    std::optional<float> change;  ///< The largest in this sweep, if it was measured.
};

/// The readings of a whole run in bounded memory. As it grows they thin out evenly, and the newest is always
/// there.
class History {
public:
    void add(const Reading& reading);
    void forgetProbe(std::size_t index);
    const std::vector<Reading>& readings() const { return readings_; }

private:
    std::vector<Reading> readings_;
    std::uint64_t spacing_ = 1;
};

/// A column for the step, and one for each probe.
std::string probesAsCsv(std::span<const Reading> readings, const Probes& probes);

}  // namespace warpglass::heat
