// A plate's temperatures as NumPy's .npy and as CSV. Both load back to the same bits.
#pragma once

#include <string>
#include <string_view>

#include "core/heat/plate.hpp"

namespace warpglass::heat {

std::string encodeNpy(const Plate& plate);

/// A square array of floats or integers, of either byte order and either layout.
Result<Plate> decodeNpy(std::string_view bytes);

std::string encodeCsv(const Plate& plate);

/// A square table of numbers, as programs and spreadsheets save it: separated by commas, semicolons, tabs or
/// spaces, with decimal points or commas, and with or without title rows and a column of labels.
Result<Plate> decodeCsv(std::string_view bytes);

}  // namespace warpglass::heat
