#include "app/cli/json_output.hpp"

#include <cstdio>

#include <nlohmann/json.hpp>

namespace warpglass::cli {

std::string jsonText(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void printJson(const Json& value) {
    std::fputs(jsonText(value).c_str(), stdout);
}

}  // namespace warpglass::cli
