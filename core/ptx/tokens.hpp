#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warpglass::ptx {

/// Thrown inside the parser only; parse() turns it into an Error.
struct SyntaxError {
    std::string message;
    int line = 0;
};

struct Token {
    /// A Word keeps its dots: ".reg", "ld.global.f32" and "%tid.x" are one token each.
    enum class Kind : std::uint8_t { End, Word, Number, String, Mark };
    Kind kind = Kind::End;
    std::string_view text;
    int line = 1;
};

struct Number {
    enum class Kind : std::uint8_t { Integer, Float32, Float64 };
    Kind kind = Kind::Integer;
    std::uint64_t bits = 0;
};

/// PTX text, a token at a time. Every expect…() throws a SyntaxError that says what it found instead.
class Tokens {
public:
    explicit Tokens(std::string_view text);

    const Token& peek() const { return current_; }
    bool atEnd() const { return current_.kind == Token::Kind::End; }
    bool at(std::string_view text) const {
        return current_.kind != Token::Kind::String && current_.text == text;
    }
    bool atDirective() const { return current_.kind == Token::Kind::Word && current_.text.front() == '.'; }
    bool atNumber() const { return current_.kind == Token::Kind::Number || at("-"); }

    Token next();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::string_view expectWord();
    std::string expectString();
    Number expectNumber();
    /// A whole number from 0 to `most`.
    std::uint64_t expectCount(std::uint64_t most);
    int expectInt();
    /// An optional "+ 8", "+ -8" or "- 8".
    std::int64_t acceptOffset();
    /// Skips up to and including the next `text`.
    void skipPast(std::string_view text);

    [[noreturn]] void refuse(std::string message) const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    void skipSpaceAndComments();
    std::size_t lengthOfWord() const;
    std::size_t lengthOfString() const;
    Token scan();

    std::string_view rest_;
    int line_ = 1;
    Token current_;
};

}  // namespace warpglass::ptx
