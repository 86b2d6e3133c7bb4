#include "tests/differential/cases/forms.hpp"

#include "core/base/embedded.hpp"
#include "core/ptx/types.hpp"

namespace warpglass {
EmbeddedFiles differentialForms();
}

namespace warpglass::differential {
namespace {

std::vector<std::string> splitAt(const std::string& text, std::string_view separator) {
    std::vector<std::string> parts;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = text.find(separator, start)) != std::string::npos;
         start = end + separator.size())
        parts.push_back(text.substr(start, end - start));
    parts.push_back(text.substr(start));
    return parts;
}

void expandChoices(const std::string& pattern, std::vector<std::string>& into) {
    const std::size_t open = pattern.find('<'), close = pattern.find('>');
    if (open == std::string::npos) return into.push_back(pattern);
    for (const std::string& choice : splitAt(pattern.substr(open + 1, close - open - 1), ","))
        expandChoices(pattern.substr(0, open) + choice + pattern.substr(close + 1), into);
}

Tolerance readTolerance(const std::string& text, const std::string& result) {
    Tolerance tolerance{.type = result.substr(0, result.find('x'))};
    const std::vector<std::string> words = splitAt(text, " ");
    for (std::size_t i = 0; i < words.size(); i += 2)
        (words[i] == "ulps"       ? tolerance.ulps
         : words[i] == "absolute" ? tolerance.absolute
                                  : tolerance.within) = std::stod(words.at(i + 1));
    return tolerance;
}

Form readForm(const std::string& ptx, const std::vector<std::string>& fields) {
    std::vector<std::string> types = splitAt(ptx.substr(0, ptx.find(' ')), ".");
    std::erase_if(types, [](const std::string& part) { return !ptx::typeNamed(part); });
    const auto resolve = [&](const std::string& type) {
        return type == "T" ? types.at(types.size() - 1) : type == "D" ? types.at(0) : type;
    };
    const std::vector<std::string> signature = splitAt(fields.at(1), " <- ");
    Form form{.ptx = ptx, .result = resolve(signature.at(0))};
    for (std::size_t at = 0; (at = form.ptx.find(".T ")) != std::string::npos;)
        form.ptx.replace(at + 1, 1, resolve("T"));
    for (const std::string& source : splitAt(signature.at(1), " ")) form.sources.push_back(resolve(source));
    if (fields.size() > 2) form.tolerance = readTolerance(fields[2], form.result);
    return form;
}

std::vector<Form> readForms() {
    std::vector<Form> forms;
    for (const std::string& line : splitAt(std::string(differentialForms().front().contents), "\n")) {
        if (line.empty() || line.starts_with('#')) continue;
        const bool starred = line.starts_with('*');
        const std::vector<std::string> fields = splitAt(line.substr(starred ? 2 : 0), " : ");
        std::vector<std::string> choices;
        expandChoices(fields[0], choices);
        for (const std::string& ptx : choices)
            forms.emplace_back(readForm(ptx, fields)).forRandomKernels = starred;
    }
    return forms;
}

}  // namespace

const std::vector<Form>& allForms() {
    static const std::vector<Form> forms = readForms();
    return forms;
}

}  // namespace warpglass::differential
