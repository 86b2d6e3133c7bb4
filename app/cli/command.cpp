#include "app/cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "core/platform/text.hpp"

namespace warpglass::cli {
namespace {

template <class Number>
Result<Number> parseNumber(const std::string& text, const char* wanted) {
    Number number{};
    const auto [end, status] = platform::fromChars(text.data(), text.data() + text.size(), number);
    if (status == std::errc::result_out_of_range) return fail(fmt::format("{} is out of range.", text));
    if (status != std::errc{} || end != text.data() + text.size() || !std::isfinite(number))
        return fail(fmt::format("\"{}\" is not {}.", text, wanted));
    return number;
}

template <class Target, class Parse>
Option parsedOption(std::string name, std::string valueName, std::string help, Target& target,
                    const Parse& parse) {
    return {std::move(name), std::move(valueName), std::move(help), Option::Arity::Optional,
            [&target, parse](const std::string& text) -> Result<void> {
                auto value = parse(text);
                if (!value) return fail(value.error());
                target = std::move(*value);
                return {};
            }};
}

}  // namespace

Option Option::required() && {
    arity = Arity::Required;
    return std::move(*this);
}

Option flagOption(std::string name, bool& target, std::string help) {
    return {std::move(name), "", std::move(help), Option::Arity::Flag, [&target](const std::string&) {
                target = true;
                return Result<void>{};
            }};
}

Option textOption(std::string name, std::string valueName, std::string& target, std::string help) {
    return parsedOption(std::move(name), std::move(valueName), std::move(help), target,
                        [](const std::string& text) { return Result<std::string>(text); });
}

Option listOption(std::string name, std::string valueName, std::vector<std::string>& target,
                  std::string help) {
    return {std::move(name), std::move(valueName), std::move(help), Option::Arity::Repeated,
            [&target](const std::string& text) {
                target.push_back(text);
                return Result<void>{};
            }};
}

Option choiceOption(std::string name, const std::vector<std::string>& choices, std::string& target,
                    std::string help) {
    return parsedOption(
        std::move(name), fmt::format("{}", fmt::join(choices, "|")), std::move(help), target,
        [choices](const std::string& text) -> Result<std::string> {
            if (std::ranges::find(choices, text) != choices.end()) return text;
            return fail(fmt::format("\"{}\" is not one of {}.", text, fmt::join(choices, ", ")));
        });
}

Option countOption(std::string name, std::string valueName, std::optional<std::uint64_t>& target,
                   std::string help) {
    return parsedOption(std::move(name), std::move(valueName), std::move(help), target,
                        [](const std::string& text) {
                            return parseNumber<std::uint64_t>(text, "a whole number of 0 or more");
                        });
}

Option realOption(std::string name, std::string valueName, std::optional<double>& target, std::string help) {
    return parsedOption(
        std::move(name), std::move(valueName), std::move(help), target,
        [](const std::string& text) { return parseNumber<double>(text, "a number such as 0.2"); });
}

Option dimsOption(std::string name, std::optional<Dim3>& target, std::string help) {
    return parsedOption(std::move(name), "DIMS", std::move(help), target, parseDim3);
}

Option deviceOption(std::optional<DeviceProfile>& target, std::string help) {
    return parsedOption("--device", "PROFILE", std::move(help), target, findOrReadProfile);
}

}  // namespace warpglass::cli
