#include "core/base/result.hpp"

#include "core/base/say.hpp"

namespace warpglass {

std::string Error::text() const {
    std::string place = file;
    if (line > 0) place += file.empty() ? say("line {}", line) : ":" + std::to_string(line);
    return (place.empty() ? "" : place + ": ") + cause + (fix.empty() ? "" : " " + fix);
}

}  // namespace warpglass
