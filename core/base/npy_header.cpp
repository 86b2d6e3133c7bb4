#include "core/base/npy_header.hpp"

#include <fmt/format.h>

namespace warpglass {

std::string npyHeader(std::string_view type, std::span<const std::uint64_t> shape) {
    constexpr std::size_t prefixBytes = 10, alignment = 64;
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", type,
                                   fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    text.append(alignment - 1 - (prefixBytes + text.size()) % alignment, ' ').push_back('\n');
    return "\x93NUMPY" +
           std::string{1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)} + text;
}

}  // namespace warpglass
