#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "core/base/npy_header.hpp"
#include "core/base/say.hpp"
#include "core/heat/field_files.hpp"

namespace warpglass::heat {
namespace {

static_assert(std::endian::native == std::endian::little);

using ReadElement = float (*)(const char* bytes, bool bigEndian);

template <class Element>
float readElement(const char* bytes, bool bigEndian) {
    std::array<char, sizeof(Element)> raw;
    std::memcpy(raw.data(), bytes, raw.size());
    if (bigEndian) std::ranges::reverse(raw);
    return static_cast<float>(std::bit_cast<Element>(raw));
}

ReadElement readerFor(std::string_view type) {
    constexpr std::pair<std::string_view, ReadElement> readers[] = {
        {"f4", readElement<float>},         {"f8", readElement<double>},
        {"i1", readElement<std::int8_t>},   {"i2", readElement<std::int16_t>},
        {"i4", readElement<std::int32_t>},  {"i8", readElement<std::int64_t>},
        {"u1", readElement<std::uint8_t>},  {"u2", readElement<std::uint16_t>},
        {"u4", readElement<std::uint32_t>}, {"u8", readElement<std::uint64_t>},
    };
    for (const auto& [name, reader] : readers)
        if (name == type) return reader;
    return nullptr;
}

Result<int> squareSide(const std::vector<std::uint64_t>& shape) {
    if (shape.size() == 2 && shape[0] == shape[1]) return checkPlateSize(shape[0]);
    const std::string text = fmt::format("{}{}", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    return fail(say("The array's shape is ({}), but a plate is a square of N x N.", text));
}

}  // namespace

std::string encodeNpy(const Plate& plate) {
    const auto side = static_cast<std::uint64_t>(plate.size);
    std::string bytes = npyHeader("<f4", std::array{side, side});
    bytes.append(reinterpret_cast<const char*>(plate.temperature.data()),
                 plate.temperature.size() * sizeof(float));
    return bytes;
}

Result<Plate> decodeNpy(std::string_view bytes) {
    const Result<NpyArray> array = readNpy(bytes);
    if (!array) return fail(array.error());
    const auto& [type, shape, byColumns, data] = *array;
    const ReadElement read = type.empty() ? nullptr : readerFor(type.substr(1));
    if (read == nullptr)
        return fail(say("The array's elements are of type \"{}\".", type), say("Save it as float32."));
    const Result<int> size = squareSide(shape);
    if (!size) return fail(size.error());
    const std::size_t side = *size, elementBytes = type.back() - '0', needed = side * side * elementBytes;
    if (data.size() < needed)
        return fail(say("The file is cut short: it has {} of the array's {} bytes.", data.size(), needed));

    std::vector<float> values(side * side);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[byColumns ? i % side * side + i / side : i] =
            read(&data[i * elementBytes], array->isBigEndian());
    return plateFromField(*size, std::move(values));
}

}  // namespace warpglass::heat
