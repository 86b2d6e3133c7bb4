// The plate's formulas, written as plainly as possible, for the solvers to be compared with.
#pragma once

#include <cmath>
#include <cstring>
#include <random>

#include <gtest/gtest.h>

#include "core/heat/painting.hpp"

namespace warpglass::heat::test {

inline Plate stepPlainly(Plate plate, int steps, float r) {
    const int n = plate.size;
    for (int step = 0; step < steps; ++step) {
        const std::vector<float> t = plate.temperature;
        for (int i = 0; i < n * n; ++i)
            if (plate.held[i] == 0)
                plate.temperature[i] =
                    std::fma(r, (t[i - 1] + t[i + 1]) + (t[i - n] + t[i + n]), (1 - 4 * r) * t[i]);
    }
    unifyNans(plate.temperature);
    return plate;
}

/// Random temperatures, so that a wrong neighbour shows, and a few strokes.
inline Plate roughPlate(int size, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<float> field(static_cast<std::size_t>(size) * size);
    for (float& value : field) value = std::uniform_real_distribution<float>(0, 100)(random);
    Plate plate = plateFromField(size, std::move(field));
    if (size > 4) scribble(plate, 0.002, static_cast<float>(seed % 3), seed);
    return plate;
}

inline testing::AssertionResult sameBits(const Plate& actual, const Plate& expected) {
    if (actual.held != expected.held) return testing::AssertionFailure() << "other cells are held";
    for (std::size_t i = 0; i < expected.temperature.size(); ++i)
        if (std::memcmp(&actual.temperature[i], &expected.temperature[i], sizeof(float)) != 0)
            return testing::AssertionFailure() << "N = " << expected.size << ", row " << i / expected.size
                                               << ", column " << i % expected.size << ": "
                                               << actual.temperature[i] << " for " << expected.temperature[i];
    return testing::AssertionSuccess();
}

}  // namespace warpglass::heat::test
