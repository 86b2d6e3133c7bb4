#include "core/ptx/tokens.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <climits>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/platform/text.hpp"

namespace warpglass::ptx {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$' ||
           c == '%' || c == '.';
}

/// 'x' for "0x…" or "0X…", and so on.
char baseLetter(std::string_view number) {
    return number.size() > 2 && number[0] == '0' ? static_cast<char>(number[1] | 0x20) : '\0';
}

std::optional<Number> readDigits(std::string_view digits, int base, Number::Kind kind) {
    Number number{.kind = kind};
    const auto [end, status] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number.bits, base);
    if (status != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
    return number;
}

std::optional<Number> readNumber(std::string_view text) {
    if (text.ends_with('U')) text.remove_suffix(1);
    switch (baseLetter(text)) {
        case 'x': return readDigits(text.substr(2), 16, Number::Kind::Integer);
        case 'b': return readDigits(text.substr(2), 2, Number::Kind::Integer);
        case 'f': return readDigits(text.substr(2), 16, Number::Kind::Float32);
        case 'd': return readDigits(text.substr(2), 16, Number::Kind::Float64);
        default: break;
    }
    if (text.find_first_of(".eE") == std::string_view::npos)
        return readDigits(text, text.starts_with('0') ? 8 : 10, Number::Kind::Integer);
    double value = 0;
    const auto [end, status] = platform::fromChars(text.data(), text.data() + text.size(), value);
    if (status != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return Number{Number::Kind::Float64, std::bit_cast<std::uint64_t>(value)};
}

/// Text from the file, short and safe to print.
std::string excerpt(std::string_view text) {
    std::string shown(text.substr(0, 40));
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return shown;
}

}  // namespace

Tokens::Tokens(std::string_view text) : rest_(text) {
    current_ = scan();
}

void Tokens::skipSpaceAndComments() {
    while (!rest_.empty()) {
        std::size_t length = 1;
        if (rest_.starts_with("//")) {
            length = std::min(rest_.find('\n'), rest_.size());
        } else if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == std::string_view::npos) throw SyntaxError{say("A comment is never closed."), line_};
            length = end + 2;
        } else if (static_cast<unsigned char>(rest_.front()) > ' ') {
            return;
        }
        line_ += static_cast<int>(std::count(rest_.begin(), rest_.begin() + length, '\n'));
        rest_.remove_prefix(length);
    }
}

std::size_t Tokens::lengthOfWord() const {
    const bool decimal = isDigit(rest_.front()) && baseLetter(rest_) < 'a';
    std::size_t length = 1;
    while (length < rest_.size()) {
        const char c = rest_[length];
        const bool exponentSign = decimal && (c == '-' || c == '+') && (rest_[length - 1] | 0x20) == 'e';
        if (isWordCharacter(c) || exponentSign)
            ++length;
        else if (c == ':' && rest_.substr(length).starts_with("::"))
            length += 2;
        else
            break;
    }
    return length;
}

std::size_t Tokens::lengthOfString() const {
    for (std::size_t i = 1; i < rest_.size() && rest_[i] != '\n'; ++i) {
        if (rest_[i] == '"') return i + 1;
        if (rest_[i] == '\\') ++i;
    }
    throw SyntaxError{say("A string is never closed."), line_};
}

Token Tokens::scan() {
    skipSpaceAndComments();
    if (rest_.empty()) return {Token::Kind::End, {}, line_};
    Token token{Token::Kind::Mark, rest_.substr(0, 1), line_};
    if (rest_.front() == '"') {
        token = {Token::Kind::String, rest_.substr(0, lengthOfString()), line_};
    } else if (isWordCharacter(rest_.front())) {
        token = {isDigit(rest_.front()) ? Token::Kind::Number : Token::Kind::Word,
                 rest_.substr(0, lengthOfWord()), line_};
    }
    rest_.remove_prefix(token.text.size());
    return token;
}

Token Tokens::next() {
    if (atEnd()) refuse(say("The file ends too early."));
    return std::exchange(current_, scan());
}

bool Tokens::accept(std::string_view text) {
    if (!at(text)) return false;
    next();
    return true;
}

void Tokens::expect(std::string_view text) {
    if (!accept(text)) expected(fmt::format("\"{}\"", text));
}

std::string_view Tokens::expectWord() {
    if (current_.kind != Token::Kind::Word) expected(say("a name"));
    return next().text;
}

std::string Tokens::expectString() {
    if (current_.kind != Token::Kind::String) expected(say("a string"));
    const std::string_view quoted = next().text;
    std::string text;
    for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
        if (quoted[i] != '\\') {
            text += quoted[i];
        } else if (const auto code = readDigits(quoted.substr(i + 1, 3), 8, Number::Kind::Integer)) {
            text += static_cast<char>(code->bits);  // How nvcc writes the bytes of an accented letter.
            i += 3;
        } else {
            text += quoted[++i];
        }
    }
    return text;
}

Number Tokens::expectNumber() {
    const bool negative = accept("-");
    auto number = current_.kind == Token::Kind::Number ? readNumber(current_.text) : std::nullopt;
    if (!number) expected(say("a number"));
    next();
    if (negative && number->kind == Number::Kind::Integer) number->bits = 0 - number->bits;
    if (negative && number->kind == Number::Kind::Float32) number->bits ^= 1ULL << 31;
    if (negative && number->kind == Number::Kind::Float64) number->bits ^= 1ULL << 63;
    return *number;
}

std::uint64_t Tokens::expectCount(std::uint64_t most) {
    const int line = current_.line;
    const Number number = expectNumber();
    if (number.kind != Number::Kind::Integer || number.bits > most)
        throw SyntaxError{say("Expected a whole number from 0 to {}.", most), line};
    return number.bits;
}

int Tokens::expectInt() {
    return static_cast<int>(expectCount(INT_MAX));
}

std::int64_t Tokens::acceptOffset() {
    if (!accept("+") && !at("-")) return 0;
    return static_cast<std::int64_t>(expectCount(UINT64_MAX));
}

void Tokens::skipPast(std::string_view text) {
    while (!accept(text)) next();
}

void Tokens::refuse(std::string message) const {
    throw SyntaxError{std::move(message), current_.line};
}

void Tokens::expected(std::string_view what) const {
    refuse(atEnd() ? say("Expected {}, but the file ends.", what)
                   : say("Expected {}, but found \"{}\".", what, excerpt(current_.text)));
}

}  // namespace warpglass::ptx
