#include "tests/support/run_warpglass.hpp"

#include <cstdlib>
#include <stdexcept>

namespace warpglass::test {

std::string warpglassPath() {
    const char* moved = std::getenv("WARPGLASS_PROGRAM");
    return moved != nullptr ? moved : WARPGLASS_PROGRAM;
}

ProcessResult runWarpglass(const std::vector<std::string>& arguments, ProcessRequest setting) {
    setting.command = {warpglassPath()};
    setting.command.insert(setting.command.end(), arguments.begin(), arguments.end());
    if (setting.timeout.count() == 0) setting.timeout = std::chrono::minutes(2);
    auto result = runProcess(setting);
    if (!result) throw std::runtime_error(result.error().text());
    return std::move(*result);
}

}  // namespace warpglass::test
