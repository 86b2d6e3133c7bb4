#include "core/arguments/element_type.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include "core/arguments/c_text.hpp"
#include "core/base/say.hpp"
#include "core/emulator/small_float.hpp"
#include "core/platform/text.hpp"

namespace warpglass::arguments {
namespace {

using Kind = ElementType::Kind;

struct Spellings {
    Kind kind;
    std::uint32_t bytes;
    std::string_view vectorStem;  ///< "uint" of uint1 to uint4.
    std::string_view names;       ///< Between bars.
};

constexpr Spellings scalarTypes[] = {
    {Kind::Bool, 1, "", "|bool|"},
    {Kind::Signed, 1, "char", "|char|signed char|int8_t|"},
    {Kind::Unsigned, 1, "uchar", "|unsigned char|uchar|uint8_t|byte|"},
    {Kind::Signed, 2, "short", "|short|short int|int16_t|"},
    {Kind::Unsigned, 2, "ushort", "|unsigned short|unsigned short int|ushort|uint16_t|"},
    {Kind::Signed, 4, "int", "|int|signed|signed int|int32_t|"},
    {Kind::Unsigned, 4, "uint", "|unsigned|unsigned int|uint|uint32_t|"},
    {Kind::Signed, 8, "long", "|long|long int|int64_t|ptrdiff_t|"},
    {Kind::Unsigned, 8, "ulong", "|unsigned long|unsigned long int|ulong|uint64_t|size_t|"},
    {Kind::Signed, 8, "longlong", "|long long|long long int|longlong|"},
    {Kind::Unsigned, 8, "ulonglong", "|unsigned long long|unsigned long long int|ulonglong|"},
    {Kind::Float, 4, "float", "|float|"},
    {Kind::Float, 8, "double", "|double|"},
    {Kind::Half, 2, "half", "|half|"},
    {Kind::Bfloat, 2, "nv_bfloat16", "|nv_bfloat16|bfloat16|"},
};

template <class T>
T loadAs(const std::uint8_t* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

/// Sign-extended if the type is signed.
std::uint64_t loadBits(const ElementType& type, const std::uint8_t* place) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, place, type.scalarBytes);
    const std::uint32_t unused = 64 - 8 * type.scalarBytes;
    return type.kind == Kind::Signed
               ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused)
               : bits;
}

emulator::SmallFormat formatOf(Kind kind) {
    return kind == Kind::Half ? emulator::halfFormat : emulator::bfloatFormat;
}

Result<void> storeInteger(const ElementType& type, std::string_view literal, std::uint8_t* place) {
    std::string_view digits = literal;
    const bool negative = digits.starts_with('-');
    if (negative || digits.starts_with('+')) digits.remove_prefix(1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    if (hexadecimal) digits.remove_prefix(2);
    digits = digits.substr(0, digits.find_last_not_of("uUlL") + 1);
    std::uint64_t size = 0;
    const auto [end, status] = std::from_chars(digits.begin(), digits.end(), size, hexadecimal ? 16 : 10);
    if (status == std::errc::invalid_argument || end != digits.end())
        return fail(say("\"{}\" is not a whole number, which {} needs.", literal, type.name));

    const std::uint64_t allOnes = type.kind == Kind::Bool ? 1 : UINT64_MAX >> (64 - 8 * type.scalarBytes);
    const bool isSigned = type.kind == Kind::Signed;
    // A hexadecimal literal is a bit pattern, and may set the sign bit.
    const std::uint64_t most = negative                   ? (isSigned ? allOnes / 2 + 1 : 0)
                               : isSigned && !hexadecimal ? allOnes / 2
                                                          : allOnes;
    if (status != std::errc{} || size > most) return fail(say("{} does not fit in {}.", literal, type.name));
    const std::uint64_t bits = negative ? 0 - size : size;
    std::memcpy(place, &bits, type.scalarBytes);
    return {};
}

template <class Real>
Result<void> storeReal(const ElementType& type, std::string_view literal, std::uint8_t* place) {
    const std::string_view text = literal.substr(literal.starts_with('+') ? 1 : 0);
    Real number = 0;
    const auto [end, status] = platform::fromChars(text.begin(), text.end(), number);
    const std::string_view rest(end, text.end());
    if (status == std::errc::result_out_of_range)
        return fail(say("{} does not fit in {}.", literal, type.name));
    if (status != std::errc{} || !(rest.empty() || rest == "f" || rest == "F"))
        return fail(say("\"{}\" is not a number.", literal));
    storeNumber(type, number, place);
    return {};
}

}  // namespace

std::uint32_t ElementType::alignment() const {
    return scalars == 3 ? scalarBytes : std::min(bytes(), 16U);
}

std::optional<ElementType> findElementType(std::string_view name) {
    const std::string plain = withoutQualifiers(name);
    if (plain == "dim3") return ElementType{plain, Kind::Unsigned, 4, 3};
    std::string_view bare = plain;
    for (const std::string_view prefix : {"std::", "__"})
        if (bare.starts_with(prefix)) bare.remove_prefix(prefix.size());
    // CUDA 13 names its four-element 64-bit vectors by their alignment.
    if (bare.ends_with("4_16a") || bare.ends_with("4_32a")) bare.remove_suffix(4);
    if (bare.empty() || bare.find('|') != std::string_view::npos) return std::nullopt;
    for (const Spellings& type : scalarTypes) {
        if (type.names.find(fmt::format("|{}|", bare)) != std::string_view::npos)
            return ElementType{plain, type.kind, type.bytes, 1};
        if (bare.size() > 1 && bare.substr(0, bare.size() - 1) == type.vectorStem && bare.back() >= '1' &&
            bare.back() <= '4')
            return ElementType{plain, type.kind, type.bytes, static_cast<std::uint32_t>(bare.back() - '0')};
    }
    return std::nullopt;
}

Result<void> storeLiteral(const ElementType& type, std::string_view literal, std::uint8_t* place) {
    const bool isCharacter = literal.size() == 3 && literal.front() == '\'' && literal.back() == '\'';
    if (isCharacter || literal == "true" || literal == "false") {
        storeNumber(type, isCharacter ? literal[1] : literal == "true" ? 1 : 0, place);
        return {};
    }
    if (type.isInteger()) return storeInteger(type, literal, place);
    return type.scalarBytes == 4 ? storeReal<float>(type, literal, place)
                                 : storeReal<double>(type, literal, place);
}

void storeNumber(const ElementType& type, double number, std::uint8_t* place) {
    const auto store = [&](auto value) {
        std::memcpy(place, &value, std::min<std::size_t>(sizeof value, type.scalarBytes));
    };
    switch (type.kind) {
        case Kind::Float: return type.scalarBytes == 4 ? store(static_cast<float>(number)) : store(number);
        case Kind::Half:
        case Kind::Bfloat: return store(emulator::narrow(number, formatOf(type.kind)));
        default:
            const auto whole = static_cast<std::int64_t>(std::clamp(number, -0x1p63, 0x1.fffffffffffffp62));
            return store(type.kind == Kind::Bool ? whole & 1 : whole);
    }
}

double loadNumber(const ElementType& type, const std::uint8_t* place) {
    switch (type.kind) {
        case Kind::Float: return type.scalarBytes == 4 ? loadAs<float>(place) : loadAs<double>(place);
        case Kind::Half:
        case Kind::Bfloat: return emulator::widen(loadAs<std::uint16_t>(place), formatOf(type.kind));
        case Kind::Signed: return static_cast<double>(static_cast<std::int64_t>(loadBits(type, place)));
        default: return static_cast<double>(loadBits(type, place));
    }
}

std::string formatScalar(const ElementType& type, const std::uint8_t* place) {
    if (type.kind == Kind::Signed) return std::to_string(static_cast<std::int64_t>(loadBits(type, place)));
    if (type.isInteger()) return std::to_string(loadBits(type, place));
    const double number = loadNumber(type, place);
    return type.scalarBytes == 8 ? fmt::format("{}", number) : fmt::format("{}", static_cast<float>(number));
}

}  // namespace warpglass::arguments
