#include "core/ptx/declarations.hpp"

#include <algorithm>
#include <bit>

#include "core/base/say.hpp"

namespace warpglass::ptx {
namespace {

constexpr std::uint64_t maxVariableBytes = std::uint64_t{1} << 36;
constexpr std::uint64_t maxAlignment = 4096;

void append(std::vector<std::uint8_t>& bytes, std::uint64_t value, std::uint32_t size) {
    for (std::uint32_t i = 0; i < size; ++i)
        bytes.push_back(i < 8 ? static_cast<std::uint8_t>(value >> (8 * i)) : 0);
}

/// "name", "name+8" or "generic(name)+8".
Reference parseReference(Tokens& tokens, std::uint64_t offset, std::uint32_t bytes) {
    Reference reference{
        .offset = offset, .bytes = std::min(bytes, 8U), .symbol = std::string(tokens.expectWord())};
    if (reference.symbol == "generic" && tokens.accept("(")) {
        reference.symbol = tokens.expectWord();
        tokens.expect(")");
    }
    reference.addend = tokens.acceptOffset();
    return reference;
}

void parseValue(Tokens& tokens, Type type, std::vector<std::uint8_t>& bytes,
                std::vector<Reference>& references) {
    std::uint64_t value = 0;
    if (!tokens.atNumber()) {
        references.push_back(parseReference(tokens, bytes.size(), sizeOf(type)));
    } else if (value = bitsAs(tokens.expectNumber(), type); tokens.accept("(")) {
        references.push_back(parseReference(tokens, bytes.size(), sizeOf(type)));
        references.back().shift = static_cast<std::uint32_t>(std::countr_zero(value)) % 64;
        value = 0;
        tokens.expect(")");
    }
    append(bytes, value, sizeOf(type));
}

void parseInitialiser(Tokens& tokens, Variable& variable) {
    int depth = 0;
    do {
        while (tokens.accept("{")) ++depth;
        if (!tokens.at("}")) parseValue(tokens, variable.type, variable.initialBytes, variable.references);
        while (depth > 0 && tokens.accept("}")) --depth;
    } while (depth > 0 && tokens.accept(","));
    if (depth > 0) tokens.expected("\"}\"");
    if (variable.bytes == 0) variable.bytes = variable.initialBytes.size();
    if (variable.initialBytes.size() > variable.bytes)
        tokens.refuse(say("{} has more initial values than elements.", variable.name));
}

}  // namespace

std::uint64_t bitsAs(Number number, Type type) {
    const double value = number.kind == Number::Kind::Float64 ? std::bit_cast<double>(number.bits)
                         : number.kind == Number::Kind::Float32
                             ? std::bit_cast<float>(static_cast<std::uint32_t>(number.bits))
                             : static_cast<double>(static_cast<std::int64_t>(number.bits));
    if (type == Type::F32 && number.kind != Number::Kind::Float32)
        return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    if (type == Type::F64 && number.kind != Number::Kind::Float64) return std::bit_cast<std::uint64_t>(value);
    return number.bits;
}

Variable parseVariableHead(Tokens& tokens) {
    Variable variable{.alignment = 0, .ptxLine = tokens.peek().line};
    const auto space = tokens.atDirective() ? spaceNamed(tokens.peek().text.substr(1)) : std::nullopt;
    if (!space) tokens.expected(say("a declaration"));
    tokens.next();
    variable.space = *space;
    std::uint64_t vectorLength = 1;
    bool pointee = false;  // What follows ".ptr" describes the memory pointed at, not the parameter.
    while (tokens.atDirective()) {
        const std::string_view word = tokens.next().text.substr(1);
        if (word.ends_with("align")) {
            const auto alignment = static_cast<std::uint32_t>(tokens.expectCount(maxAlignment));
            if (!std::has_single_bit(alignment)) tokens.refuse(say("An alignment must be a power of two."));
            if (!pointee && word == "align") variable.alignment = alignment;
        } else if (word == "attribute") {
            tokens.expect("(");
            variable.managed = tokens.at(".managed");
            tokens.skipPast(")");
        } else if (word == "v2" || word == "v4") {
            vectorLength = word == "v2" ? 2 : 4;
        } else if (const auto type = typeNamed(word)) {
            variable.type = *type;
        } else if (word.starts_with("ptr") || pointee) {
            pointee = true;
        } else {
            tokens.refuse(say("Variables of the kind .{} are not supported.", word));
        }
    }
    variable.bytes = sizeOf(variable.type) * vectorLength;
    if (variable.alignment == 0) variable.alignment = static_cast<std::uint32_t>(variable.bytes);
    return variable;
}

Variable parseVariableTail(Tokens& tokens, Variable head) {
    head.name = tokens.expectWord();
    while (tokens.accept("[")) {
        head.array = true;
        const std::uint64_t count = tokens.at("]") ? 0 : tokens.expectCount(maxVariableBytes);
        if (count != 0 && head.bytes > maxVariableBytes / count)
            tokens.refuse(say("{} is larger than the limit of 64 GiB.", head.name));
        head.bytes *= count;
        tokens.expect("]");
    }
    if (tokens.accept("=")) parseInitialiser(tokens, head);
    return head;
}

Section parseSection(Tokens& tokens) {
    Section section;
    tokens.expect("{");
    while (!tokens.accept("}")) {
        const std::string_view word = tokens.expectWord();
        if (tokens.accept(":")) {
            section.labels.emplace(word, section.bytes.size());
            continue;
        }
        const auto type = typeNamed(word.substr(1));
        if (!type) tokens.refuse(say("A section holds only labels and .b8, .b16, .b32 and .b64 data."));
        do parseValue(tokens, *type, section.bytes, section.references);
        while (tokens.accept(","));
    }
    return section;
}

}  // namespace warpglass::ptx
