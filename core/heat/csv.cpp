#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

#include <fmt/compile.h>

#include "core/base/say.hpp"
#include "core/heat/field_files.hpp"
#include "core/launch/counted.hpp"

namespace warpglass::heat {
namespace {

constexpr auto npos = std::string_view::npos;
using Fields = std::vector<std::string_view>;

// A view of a line or a field takes many times the room of its text, so there may be only so many.
constexpr std::size_t mostLinesOrFields = 1'000'000;

/// Excel's "Unicode text". Numbers are ASCII, so anything else may become a placeholder.
std::optional<std::string> fromUtf16(std::string_view bytes) {
    const bool little = bytes.starts_with("\xFF\xFE");
    if (!little && !bytes.starts_with("\xFE\xFF")) return {};
    std::string text;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
        text += bytes[i + (little ? 1 : 0)] == 0 ? bytes[i + (little ? 0 : 1)] : '?';
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding[] = {" ", "\t", "\"", "'", "\xC2\xA0", "\xEF\xBB\xBF", "\x1A"};
    for (std::size_t before = npos; before != text.size();) {
        before = text.size();
        for (const std::string_view pad : padding) {
            if (text.starts_with(pad)) text.remove_prefix(pad.size());
            if (text.ends_with(pad)) text.remove_suffix(pad.size());
        }
    }
    return text;
}

Fields splitLines(std::string_view text) {
    Fields lines;
    while (!text.empty() && lines.size() <= mostLinesOrFields) {
        const auto end =
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

/// Without the empty fields at the end, which spreadsheets add up to their widest row.
Fields splitFields(std::string_view line, char separator) {
    Fields fields;
    bool quoted = false;
    for (std::size_t begin = 0, end = 0; end <= line.size() && fields.size() <= mostLinesOrFields; ++end) {
        if (end < line.size() && line[end] == '"') quoted = !quoted;
        if (end < line.size() && (quoted || line[end] != separator)) continue;
        const std::string_view field = trimmed(line.substr(begin, end - begin));
        if (separator != ' ' || !field.empty()) fields.push_back(field);
        begin = end + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

std::optional<float> parseTemperature(std::string_view field) {
    std::string respelt;
    if (field.starts_with("\xE2\x88\x92") || field.find(',') != npos) {
        respelt = field.starts_with("\xE2\x88\x92") ? "-" + std::string(field.substr(3)) : std::string(field);
        // With both marks, the first one groups thousands.
        if (respelt.find('.') != npos && respelt.find(',') != npos)
            std::erase(respelt, respelt.find('.') < respelt.find(',') ? '.' : ',');
        std::ranges::replace(respelt, ',', '.');
        field = respelt;
    }
    if (field.starts_with('+')) field.remove_prefix(1);
    const char* last = field.data() + field.size();
    float value = 0;
    auto parsed = std::from_chars(field.data(), last, value);
    if (double wide = 0; parsed.ec == std::errc::result_out_of_range) {  // Also said of subnormal floats.
        parsed = std::from_chars(field.data(), last, wide);
        value = static_cast<float>(wide);
    }
    return parsed.ec == std::errc{} && parsed.ptr == last ? std::optional(value) : std::nullopt;
}

std::size_t countNumbers(const Fields& fields) {
    return std::ranges::count_if(fields,
                                 [](std::string_view field) { return parseTemperature(field).has_value(); });
}

/// Judged by the last row of numbers, since titles hold all sorts of marks. Commas come after the marks that
/// allow decimal commas.
char findSeparator(const Fields& lines) {
    for (std::size_t row = lines.size(); row-- > 0;)
        for (const char separator : {';', '\t', '|', ',', ' '}) {
            const Fields fields = splitFields(lines[row], separator);
            const bool decimalCommas = separator == ',' && countNumbers(fields) + 1 < fields.size() &&
                                       countNumbers(splitFields(lines[row], ' ')) >= smallestPlate;
            if (countNumbers(fields) >= 2 && !decimalCommas) return separator;
        }
    return ',';
}

/// Collects the rows of numbers, one line at a time.
class TableReader {
public:
    Result<void> add(Fields fields, std::size_t line) {
        if (fields.empty() || fields[0].starts_with('#')) return {};
        if (rows_ == 0 && !findTable(fields, line)) return {};
        if (width_ > largestPlate) return fail(say("Line {} has more than {} values.", line, largestPlate));
        if (rows_ >= width_ && countNumbers(fields) < 2) return {};  // A note below the table.
        if (const std::size_t values = fields.size() - std::min(labels_, fields.size());
            fields.size() != labels_ + width_)
            return fail(sayCount(values, "Line {} has {} value, but line {} has {}.",
                                 "Line {} has {} values, but line {} has {}.", line, values, firstLine_,
                                 width_));
        for (std::size_t column = labels_; column < fields.size(); ++column)
            if (auto read = addValue(fields[column]); !read)
                return fail(say("Line {}, column {}: {}", line, column + 1, read.error().cause),
                            read.error().fix);
        ++rows_;
        return {};
    }

    Result<Plate> finish() {
        if (rows_ == 0) return fail(say("There is no table of numbers in it."));
        if (rows_ == width_ + 1 && firstRowCounts()) {
            values_.erase(values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(width_));
            --rows_;
        }
        if (rows_ != width_)
            return fail(sayCount(rows_, "It has {} row of {}, but a plate is a square.",
                                 "It has {} rows of {}, but a plate is a square.", rows_,
                                 counted(width_, Noun::Value)),
                        say("Check for missing rows, and for commas used both between and inside numbers."));
        return checkPlateSize(rows_).map([&](int size) { return plateFromField(size, std::move(values_)); });
    }

private:
    /// Whether this is the first row of the table, and not a title or a header.
    bool findTable(const Fields& fields, std::size_t line) {
        const std::size_t numbers = countNumbers(fields);
        const auto blanks =
            std::ranges::find_if(fields, [](auto field) { return !field.empty(); }) - fields.begin();
        // pandas and R leave the corner above the row labels empty.
        if (blanks == 1 && fields.size() > smallestPlate && !corner_ &&
            (numbers == 0 || countsUp(Fields(fields.begin() + 1, fields.end())))) {
            corner_ = fields.size();
            return false;
        }
        if (numbers < 2 || 2 * numbers <= fields.size() - blanks) return false;
        const bool labelled = (blanks == 0 && corner_ == fields.size()) || !parseTemperature(fields[blanks]);
        labels_ = blanks + (labelled ? 1 : 0);
        width_ = fields.size() - labels_;
        firstLine_ = line;
        return true;
    }

    static bool countsUp(const Fields& fields) {
        const float first = fields[0] == "0" ? 0 : 1;
        for (std::size_t i = 0; i < fields.size(); ++i)
            if (parseTemperature(fields[i]) != first + static_cast<float>(i)) return false;
        return true;
    }

    bool firstRowCounts() const {
        for (std::size_t i = 1; i < width_; ++i)
            if (values_[i] != values_[i - 1] + 1) return false;
        return true;
    }

    Result<void> addValue(std::string_view field) {
        const std::optional<float> value = parseTemperature(field);
        if (field.empty()) return fail(say("the cell is empty."));
        if (!value) return fail(say("\"{:.40}\" is not a number.", field));
        if (const std::size_t mark = field.find_last_of(".,"); mark != npos) {
            if (decimalMark_ != 0 && decimalMark_ != field[mark])
                return fail(say("\"{}\" has another decimal mark than the numbers before it.", field),
                            say("Save the table without thousands separators."));
            decimalMark_ = field[mark];
        }
        values_.push_back(*value);
        return {};
    }

    std::vector<float> values_;
    std::optional<std::size_t> corner_;  ///< The fields in a header whose first one is empty.
    std::size_t rows_ = 0, width_ = 0, labels_ = 0, firstLine_ = 0;
    char decimalMark_ = 0;
};

}  // namespace

std::string encodeCsv(const Plate& plate) {
    std::string text;
    char digits[32];
    for (std::size_t i = 0; i < plate.temperature.size(); ++i) {
        // The fewest digits that read back as the same float.
        text.append(digits, fmt::format_to(digits, FMT_COMPILE("{}"), plate.temperature[i]));
        text += (i + 1) % plate.size == 0 ? '\n' : ',';
    }
    return text;
}

Result<Plate> decodeCsv(std::string_view bytes) {
    const std::optional<std::string> narrowed = fromUtf16(bytes);
    const Fields lines = splitLines(narrowed ? *narrowed : bytes);
    if (lines.size() > mostLinesOrFields) return fail(say("It has more than {} lines.", mostLinesOrFields));
    const char separator = findSeparator(lines);
    TableReader table;
    for (std::size_t line = 0; line < lines.size(); ++line)
        if (auto added = table.add(splitFields(lines[line], separator), line + 1); !added)
            return fail(added.error());
    return table.finish().map([](Plate plate) {
        unifyNans(plate.temperature);
        return plate;
    });
}

}  // namespace warpglass::heat
