#include "core/base/csv.hpp"

#include <string_view>

namespace warpglass {
namespace {

bool looksLikeFormula(std::string_view field) {
    const bool isNumber = field.find_first_not_of("+-.0123456789e") == std::string_view::npos;
    return !isNumber && std::string_view("=+-@\t\r").find(field.front()) != std::string_view::npos;
}

std::string csvField(std::string_view field) {
    std::string text = looksLikeFormula(field) ? "'" : "";
    for (const char letter : field) text.append(letter == '"' ? 2 : 1, letter);
    return field.find_first_of(",\"\r\n") == std::string_view::npos ? text : '"' + text + '"';
}

}  // namespace

std::string csvLine(const std::vector<std::string>& fields) {
    std::string line;
    for (const std::string& field : fields) line += (&field == fields.data() ? "" : ",") + csvField(field);
    return line + '\n';
}

}  // namespace warpglass
