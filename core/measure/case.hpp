#pragma once

#include <string>

namespace warpglass::measure {

/// One point of an experiment.
struct Case {
    std::string series;
    double x = 0;           ///< What the experiment varies: a size, a stride, a block.
    double bytes = 0;       ///< That the problem needs read and written, however many really move.
    double operations = 0;  ///< Floating-point; a multiply-add counts twice.
    bool operator==(const Case&) const = default;
};

}  // namespace warpglass::measure
