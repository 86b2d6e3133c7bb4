#include "app/window/source_kind.hpp"

#include "core/base/source_tokens.hpp"

namespace warpglass {

bool definesMain(std::string_view source) {
    std::string_view before;
    int depth = 0;
    while (!source.empty()) {
        const std::string_view token = source.substr(0, tokenLength(source));
        source.remove_prefix(token.size());
        if (token.starts_with("//") || token.starts_with("/*") ||
            token.find_first_not_of(" \t\r\n") == std::string_view::npos)
            continue;
        if (token == "(" && before == "main" && depth <= 0) return true;
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
        before = token;
    }
    return false;
}

}  // namespace warpglass
