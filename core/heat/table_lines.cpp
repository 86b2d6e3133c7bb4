#include "core/heat/table_lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>

#include <csv.h>

#include "core/base/say.hpp"
#include "core/platform/text.hpp"

namespace warpglass::heat {
namespace {

// A line or a cell takes many times the room of its text, so there may be only so many.
constexpr std::size_t mostLinesOrCells = 1'000'000;

std::string_view withoutPadding(std::string_view text) {
    constexpr std::string_view padding[] = {" ", "\t", "\"", "'", "\u00A0", "\uFEFF"};
    for (std::size_t before = text.npos; before != text.size();) {
        before = text.size();
        for (const std::string_view pad : padding) {
            if (text.starts_with(pad)) text.remove_prefix(pad.size());
            if (text.ends_with(pad)) text.remove_suffix(pad.size());
        }
    }
    return text;
}

bool isBlankOrComment(std::string_view line) {
    const std::string_view start = withoutPadding(line);
    return line.find_first_not_of(" \t\";,|") == line.npos ||
           (start.starts_with('#') && !marksMissingValue(start.substr(0, start.find_first_of(" \t\";,|"))));
}

char findSeparator(const std::vector<TableLine>& lines) {
    for (std::size_t line = lines.size(); line-- > 0;)
        for (const char separator : {';', '\t', '|', ',', ' '})
            if (isMostlyNumbers(TableLine{0, lines[line].text, separator}.cells())) return separator;
    return ',';
}

}  // namespace

TableCells TableLine::cells() const {
    TableCells cells;
    const auto addCell = [](void* bytes, std::size_t length, void* list) {
        if (auto& all = *static_cast<TableCells*>(list); all.size() < mostLinesOrCells)
            all.emplace_back(withoutPadding({static_cast<const char*>(bytes), length}));
    };
    csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, text.size() + 2);  // Room for any cell, so that it never has to grow.
    const bool isWhole =
        csv_parse(&parser, text.data(), text.size(), addCell, nullptr, &cells) == text.size();
    csv_fini(&parser, addCell, nullptr, &cells);
    csv_free(&parser);
    if (!isWhole) throw std::bad_alloc();  // Nothing else stops a parser that is not strict.
    if (separator == ' ') std::erase(cells, "");
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

Result<std::vector<TableLine>> splitTable(std::string_view text) {
    std::vector<TableLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        if (number > mostLinesOrCells) return fail(say("It has more than {} lines.", mostLinesOrCells));
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!isBlankOrComment(line)) lines.push_back({number, line});
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    const char separator = findSeparator(lines);
    for (TableLine& line : lines) line.separator = separator;
    return lines;
}

std::optional<double> numberIn(std::string_view cell) {
    constexpr std::string_view minusSign = "\u2212";
    std::string respelt;
    if (cell.starts_with(minusSign) || cell.find(',') != cell.npos) {
        respelt = cell;
        if (cell.starts_with(minusSign)) respelt.replace(0, minusSign.size(), "-");
        // With both marks, the first one groups thousands.
        if (respelt.find('.') != cell.npos && respelt.find(',') != cell.npos)
            std::erase(respelt, respelt.find('.') < respelt.find(',') ? '.' : ',');
        std::ranges::replace(respelt, ',', '.');
        cell = respelt;
    }
    if (cell.starts_with('+')) cell.remove_prefix(1);
    // Rounding to a double first could end in the float next to the one that was saved.
    float narrow = 0;
    double wide = 0;
    std::from_chars_result parsed = platform::fromChars(cell.begin(), cell.end(), narrow);
    if (parsed.ec == std::errc::result_out_of_range)
        parsed = platform::fromChars(cell.begin(), cell.end(), wide);
    else
        wide = narrow;
    return parsed.ec == std::errc{} && parsed.ptr == cell.end() ? std::optional(wide) : std::nullopt;
}

bool marksMissingValue(std::string_view cell) {
    constexpr std::string_view marks[] = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None"};
    return std::ranges::find(marks, cell) != std::end(marks);
}

bool isMostlyNumbers(const TableCells& cells) {
    const auto numbers = std::ranges::count_if(
        cells, [](const std::string& cell) { return numberIn(cell) || marksMissingValue(cell); });
    return numbers >= 2 && 2 * numbers > std::ssize(cells) - std::ranges::count(cells, "");
}

}  // namespace warpglass::heat
