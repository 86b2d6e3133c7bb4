#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace warpglass::stress {

/// Choices that a seed repeats on every machine.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// From 0 to `count` - 1, or 0 if there is none.
    int below(std::int64_t count) { return count > 0 ? static_cast<int>(engine_() % count) : 0; }
    int between(int low, int high) { return low + below(high - low + 1); }
    bool oneIn(int count) { return below(count) == 0; }

    template <class List>
    auto pick(const List& list) {
        return list[below(std::ssize(list))];
    }

private:
    std::mt19937 engine_;
};

}  // namespace warpglass::stress
