#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace warpglass::arguments {

/// One of CUDA's scalar or vector types.
struct ElementType {
    enum class Kind : std::uint8_t { Bool, Signed, Unsigned, Float, Half, Bfloat };

    std::string name;
    Kind kind = Kind::Signed;
    std::uint32_t scalarBytes = 4;
    std::uint32_t scalars = 1;  ///< 4 for float4.

    std::uint32_t bytes() const { return scalarBytes * scalars; }
    std::uint32_t alignment() const;
    bool isInteger() const { return kind <= Kind::Unsigned; }
    bool operator==(const ElementType&) const = default;
};

/// By any of its spellings: "unsigned", "const uint8_t", "float4", "__half".
std::optional<ElementType> findElementType(std::string_view name);

// Each of these handles one scalar of the type, at `place`.

/// Reads a C literal: "5", "-0x10", "2.5f", "1e-3", "nan", "true", "'a'".
Result<void> storeLiteral(const ElementType& type, std::string_view literal, std::uint8_t* place);
/// An integer type wraps around.
void storeNumber(const ElementType& type, double number, std::uint8_t* place);
double loadNumber(const ElementType& type, const std::uint8_t* place);
std::string formatScalar(const ElementType& type, const std::uint8_t* place);

}  // namespace warpglass::arguments
