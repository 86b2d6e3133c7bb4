// T = 20 + 80 * (4 / pi) * the sum over odd k of sin(k pi x) * sinh(k pi (1 - y)) / (k sinh(k pi)).
//
// Near the hot wall that needs thousands of terms. But the part that converges slowly, with exp(-k pi y) in
// place of the sinh ratio, sums to atan(sin(pi x) / sinh(pi y)) / 2, and the terms that remain shrink like
// exp(-k pi).
#include "core/heat/exact_solution.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace warpglass::heat {
namespace {

using std::numbers::pi;
using Terms = std::array<double, 4>;  // For k = 1, 3, 5 and 7.

template <class Term>
Terms oddTerms(Term term) {
    return {term(1), term(3), term(5), term(7)};
}

}  // namespace

std::vector<float> exactSteadyState(int size, const SampleGrid& grid) {
    const double last = size - 1;
    std::vector<Terms> sines(grid.columns);
    for (int column = 0; column < grid.columns; ++column)
        sines[column] =
            oddTerms([&](int k) { return std::sin(k * pi * grid.cell(column, 0).column / last); });

    std::vector<float> values;
    values.reserve(grid.count());
    for (int row = 0; row < grid.rows; ++row) {
        const double y = grid.cell(0, row).row / last, depth = std::sinh(pi * y);
        const Terms remainders = oddTerms([&](int k) {
            return (std::sinh(k * pi * (1 - y)) / std::sinh(k * pi) - std::exp(-k * pi * y)) / k;
        });
        for (const Terms& sine : sines) {
            double sum = std::atan2(sine[0], depth) / 2;
            for (std::size_t term = 0; term < sine.size(); ++term) sum += sine[term] * remainders[term];
            const double value = roomTemperature + (hotWall - roomTemperature) * 4 / pi * sum;
            values.push_back(y == 0 ? hotWall : static_cast<float>(value));
        }
    }
    return values;
}

double rmsError(const Plate& plate) {
    const std::vector<float> exact = exactSteadyState(plate.size, {{0, 0}, 1, plate.size, plate.size});
    double sum = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) sum += std::pow(plate.temperature[i] - exact[i], 2);
    return std::sqrt(sum / static_cast<double>(exact.size()));
}

}  // namespace warpglass::heat
