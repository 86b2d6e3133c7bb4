#include "app/stepping/results.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace warpglass::stepping {
namespace {

// Sums cancel, so the error of one number follows the size of its neighbours rather than its own.
constexpr double roundingShare = 1e-4;

void compareValues(const Values& left, const Values& right, Difference& difference) {
    difference.compared += left.count();
    if (left.bytes == right.bytes) return;
    const arguments::ElementType& type = left.element;
    double largest = 0;
    for (std::uint64_t index = 0; index < left.count(); ++index)
        if (const double size = std::abs(arguments::loadNumber(type, left.at(index))); std::isfinite(size))
            largest = std::max(largest, size);

    for (std::uint64_t index = 0; index < left.count(); ++index) {
        if (std::memcmp(left.at(index), right.at(index), type.scalarBytes) == 0) continue;
        const double a = arguments::loadNumber(type, left.at(index));
        const double b = arguments::loadNumber(type, right.at(index));
        const bool close = (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= roundingShare * largest;
        if (!type.isInteger() && close) {
            ++difference.rounded;
        } else if (difference.different++ == 0) {
            difference.place = left.name;
            if (left.count() > type.scalars)
                difference.place += '[' + std::to_string(index / type.scalars) + ']';
            if (type.scalars > 1) difference.place += {'.', "xyzw"[index % type.scalars]};
            difference.left = arguments::formatScalar(type, left.at(index));
            difference.right = arguments::formatScalar(type, right.at(index));
        }
    }
}

}  // namespace

Difference compareResults(const std::vector<Values>& left, const std::vector<Values>& right) {
    Difference difference;
    std::vector<bool> paired(right.size());
    for (const Values& values : left)
        for (std::size_t index = 0; index < right.size() && !values.holdsPointers; ++index) {
            const Values& other = right[index];
            if (paired[index] || other.name != values.name || other.bytes.size() != values.bytes.size())
                continue;
            paired[index] = true;
            compareValues(values, other, difference);
            break;
        }
    return difference;
}

}  // namespace warpglass::stepping
