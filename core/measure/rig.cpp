#include "core/measure/rig.hpp"

#include "core/base/say.hpp"

namespace warpglass::measure {

void Rig::note(const Result<void>& step) {
    if (!step && !failure_) failure_ = step.error();
}

void Rig::noteWrongValue(std::string_view what, std::size_t index, double found, double expected) {
    note(fail(say("The result of {} is wrong: element {} is {}, not {}.", what, index, found, expected)));
}

}  // namespace warpglass::measure
