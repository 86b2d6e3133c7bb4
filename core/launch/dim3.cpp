#include "core/launch/dim3.hpp"

#include <array>
#include <charconv>

#include <fmt/core.h>

#include "core/base/say.hpp"

namespace warpglass {
namespace {

void skipSpaces(std::string_view& text) {
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
}

bool consume(std::string_view& text, std::string_view word) {
    skipSpaces(text);
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

}  // namespace

Result<Dim3> parseDim3(std::string_view text) {
    const auto refuse = [text](std::string_view why) {
        return fail(say("\"{}\" is not a size: {}.", text, why),
                    say("Write it as 256, 3x2, 3,2,1 or dim3(3, 2)."));
    };
    std::string_view rest = text;
    const bool named = consume(rest, "dim3");
    const bool bracketed = consume(rest, "(");
    if (named && !bracketed) return refuse(say("dim3 needs brackets"));

    std::array<std::uint32_t, 3> axes{1, 1, 1};
    std::size_t count = 0;
    do {
        if (count == axes.size()) return refuse(say("it has more than three axes"));
        if (consume(rest, "-")) return refuse(say("an axis cannot be negative"));
        const auto [end, status] = std::from_chars(rest.data(), rest.data() + rest.size(), axes[count++]);
        if (status == std::errc::result_out_of_range) return refuse(say("an axis holds at most 4294967295"));
        if (status != std::errc{}) return refuse(say("a whole number is missing"));
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    } while (consume(rest, ",") || consume(rest, "x") || consume(rest, "X") || consume(rest, "×"));

    if (bracketed && !consume(rest, ")")) return refuse(say("the bracket is not closed"));
    skipSpaces(rest);
    if (!rest.empty()) return refuse(say("\"{}\" is left over", rest));
    return Dim3{axes[0], axes[1], axes[2]};
}

std::string describe(Index3 index, Dim3 size) {
    if (size.z > 1) return fmt::format("({},{},{})", index.x, index.y, index.z);
    if (size.y > 1) return fmt::format("({},{})", index.x, index.y);
    return std::to_string(index.x);
}

}  // namespace warpglass
