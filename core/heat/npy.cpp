#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/heat/field_files.hpp"

namespace warpglass::heat {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view npyMagic = "\x93NUMPY";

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

/// The text between `open` and `close` after a key of the header, which is a Python dictionary.
std::string headerValue(std::string_view header, std::string_view key, const char* open, const char* close) {
    const std::size_t begin = header.find_first_of(open, header.find(':', header.find(key)));
    const std::size_t end = begin == header.npos ? begin : header.find_first_of(close, begin + 1);
    return end == header.npos ? "" : std::string(header.substr(begin + 1, end - begin - 1));
}

Result<int> squareSide(const std::string& shape) {
    unsigned long long rows = 0, columns = 0, more = 0;
    if (std::sscanf(shape.c_str(), "%llu ,%llu ,%llu", &rows, &columns, &more) != 2 || rows != columns)
        return fail(say("The array's shape is ({}), but a plate is a square of N x N.", shape));
    return checkPlateSize(rows);
}

}  // namespace

std::string encodeNpy(const Plate& plate) {
    constexpr std::size_t dataOffset = 128, headerBytes = dataOffset - 10;
    const std::string header =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({0}, {0}), }}", plate.size);
    std::string bytes = std::string(npyMagic) + std::string{1, 0, static_cast<char>(headerBytes), 0} +
                        fmt::format("{:{}}\n", header, headerBytes - 1);
    bytes.append(reinterpret_cast<const char*>(plate.temperature.data()),
                 plate.temperature.size() * sizeof(float));
    return bytes;
}

Result<Plate> decodeNpy(std::string_view bytes) {
    if (bytes.size() < 12 || !bytes.starts_with(npyMagic))
        return fail(say("This is not a NumPy array."), say("Write it with numpy.save."));
    const std::size_t lengthBytes = bytes[6] == 1 ? 2 : 4;
    std::size_t headerBytes = 0;
    std::memcpy(&headerBytes, &bytes[8], lengthBytes);
    bytes.remove_prefix(8 + lengthBytes);
    if (headerBytes > bytes.size()) return fail(say("The file ends inside its header."));
    const std::string_view header = bytes.substr(0, headerBytes), data = bytes.substr(headerBytes);

    const std::string type = headerValue(header, "descr", "'\"", "'\"");
    const ReadElement read = type.empty() ? nullptr : readerFor(type.substr(1));
    if (read == nullptr)
        return fail(say("The array's elements are of type \"{}\".", type), say("Save it as float32."));
    const Result<int> size = squareSide(headerValue(header, "shape", "(", ")"));
    if (!size) return fail(size.error());
    const std::size_t side = *size, elementBytes = type.back() - '0', needed = side * side * elementBytes;
    if (data.size() < needed)
        return fail(say("The file is cut short: it has {} of the array's {} bytes.", data.size(), needed));

    const bool byColumns = headerValue(header, "fortran_order", ":", ",}").find("True") != std::string::npos;
    std::vector<float> values(side * side);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[byColumns ? i % side * side + i / side : i] = read(&data[i * elementBytes], type[0] == '>');
    return plateFromField(*size, std::move(values));
}

}  // namespace warpglass::heat
