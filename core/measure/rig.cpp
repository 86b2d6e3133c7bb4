#include "core/measure/rig.hpp"

#include <fmt/core.h>

namespace warpglass::measure {

void Rig::note(const Result<void>& step) {
    if (!step && !failure_) failure_ = step.error();
}

void Rig::noteWrongValue(std::string_view what, std::size_t index, double found, double expected) {
    note(fail(
        fmt::format("The result of {} is wrong: element {} is {}, not {}.", what, index, found, expected)));
}

}  // namespace warpglass::measure
