// Bytes to text and back.
#include "core/base/source_encoding.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/line_matching.hpp"
#include "core/base/say.hpp"
#include "core/base/source_text.hpp"
#include "core/platform/text.hpp"

namespace warpglass {
namespace {

using platform::fromUtf8;
using platform::latin1;
using platform::toUtf8;
using platform::utf8;

constexpr std::string_view dosEndOfFile = "\x1A";

/// Of the letter of UTF-8 that starts with this byte.
std::size_t letterBytes(char first) {
    return std::max(1, std::countl_one(static_cast<unsigned char>(first)));
}

bool continuesLetter(char byte) {
    return std::countl_one(static_cast<unsigned char>(byte)) == 1;
}

bool isAsciiByte(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

/// A file's lines, as its bytes have them.
struct StoredLines {
    std::vector<std::string_view> contents, ends;  ///< The last line, which may be empty, has an empty end.
    std::string usualEnd;
};

StoredLines splitStoredLines(std::string_view bytes, const std::string& cr, const std::string& lf) {
    StoredLines lines{.usualEnd = lf};
    std::map<std::string_view, int> timesUsed;
    int mostTimes = 0;
    const std::size_t unit = lf.size();
    std::size_t start = 0;
    for (std::size_t at = 0; at < bytes.size();) {
        std::size_t length = bytes.substr(at).starts_with(cr) ? unit : 0;
        if (bytes.substr(at + length).starts_with(lf)) length += unit;
        if (length > 0) {
            lines.contents.push_back(bytes.substr(start, at - start));
            const std::string_view end = lines.ends.emplace_back(bytes.substr(at, length));
            if (const int times = ++timesUsed[end]; times > mostTimes) {
                mostTimes = times;
                lines.usualEnd = end;
            }
            start = at + length;
        }
        at += std::max(length, unit);
    }
    lines.contents.push_back(bytes.substr(start));
    lines.ends.emplace_back();
    return lines;
}

/// Writes edited lines for a file that was read as UTF-8, but is not. Its letters were misread, perhaps, so
/// those that a line still has are copied from the file's bytes.
class OriginalSpelling {
public:
    explicit OriginalSpelling(std::string_view bytes) : bytes_(bytes), text_(toUtf8(bytes, utf8)) {
        std::size_t offset = 0;
        for (std::size_t at = 0; at < text_.size();) {
            const std::size_t length = letterBytes(text_[at]);
            const bool wasUtf8 = bytes.substr(offset).starts_with(std::string_view(text_).substr(at, length));
            if (wasUtf8 && length > 1) isAllLatin1_ = false;
            offsets_.insert(offsets_.end(), length, offset);
            offset += wasUtf8 ? length : 1;
            at += length;
        }
        offsets_.push_back(offset);
    }

    /// `place` is where in the bytes the line probably stood.
    std::string spell(std::string_view line, std::size_t place) const {
        auto from = static_cast<std::size_t>(std::ranges::lower_bound(offsets_, place) - offsets_.begin());
        std::string bytes;
        for (auto at = line.begin(); at != line.end();) {
            const auto start = std::find_if_not(at, line.end(), isAsciiByte);
            bytes.append(at, start);
            at = std::find_if(start, line.end(), isAsciiByte);
            bytes += spellLetters({start, at}, from);
        }
        return bytes;
    }

private:
    /// Looks for the letters from `from` on, and moves that past them.
    std::string spellLetters(std::string_view letters, std::size_t& from) const {
        std::size_t found = text_.find(letters, from);
        if (found == std::string::npos) found = text_.rfind(letters, from);
        if (found != std::string::npos) {
            from = found + letters.size();
            return std::string(bytes_.substr(offsets_[found], offsets_[from] - offsets_[found]));
        }
        if (std::string bytes = fromUtf8(letters, latin1); isAllLatin1_ && toUtf8(bytes, utf8) == letters)
            return bytes;
        // Some are new. The halves tell which.
        std::size_t half = letters.size() / 2;
        while (half > 0 && continuesLetter(letters[half])) --half;
        if (half == 0) half = letterBytes(letters[0]);
        if (half >= letters.size()) return std::string(letters);
        std::string joined = spellLetters(letters.substr(0, half), from);
        joined += spellLetters(letters.substr(half), from);
        // Bytes that were apart can meet, and then be read as one letter of UTF-8.
        return toUtf8(joined, utf8) == letters ? joined : std::string(letters);
    }

    std::string_view bytes_;
    std::string text_;
    std::vector<std::size_t> offsets_;  ///< For each byte of the text, where its letter starts in the bytes.
    bool isAllLatin1_ = true;
};

std::string withPlainLineEnds(std::string text) {
    std::size_t length = 0;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (text[at] != '\r' || text[at + 1] != '\n') text[length++] = text[at] == '\r' ? '\n' : text[at];
    text.resize(length);
    return text;
}

}  // namespace

Result<std::string> decodeSource(std::string_view bytes) {
    const platform::MarkedBytes marked = platform::splitAtMark(bytes);
    std::string text = toUtf8(marked.rest, marked.encoding);
    if (text.ends_with(dosEndOfFile)) text.pop_back();
    if (text.find('\0') != std::string::npos)
        return fail(
            say("This is not a text file."),
            say("It holds zero bytes, as UTF-16 without a byte order mark also does. Save it as plain "
                "text in UTF-8."));
    return withPlainLineEnds(std::move(text));
}

Result<SourceFile> readSource(const std::string& path, std::uint64_t limitBytes) {
    const auto bytes = readFile(path, limitBytes);
    if (!bytes) return fail(bytes.error());
    auto text = decodeSource(*bytes);
    if (!text) return fail(Error{.cause = text.error().cause, .fix = text.error().fix, .file = path});
    return SourceFile{path, std::move(*text)};
}

std::string encodeSource(std::string_view text, std::string_view originalBytes) {
    auto [encoding, mark, body] = platform::splitAtMark(originalBytes);
    const std::string cr = fromUtf8("\r", encoding), lf = fromUtf8("\n", encoding);
    std::string ending = fromUtf8(dosEndOfFile, encoding);
    body.ends_with(ending) ? body.remove_suffix(ending.size()) : ending.clear();

    const std::string decoded = toUtf8(body, encoding), originalText = withPlainLineEnds(decoded);
    const StoredLines stored = splitStoredLines(body, cr, lf);
    const auto before = splitStoredLines(originalText, "\r", "\n").contents;
    const auto after = splitStoredLines(text, "\r", "\n").contents;
    // Only in an encoding such as UTF-7, whose line ends have several spellings.
    if (before.size() != stored.contents.size()) return std::string(text);
    const auto sources = matchLines(before, after);
    std::optional<OriginalSpelling> spelling;
    if (encoding == utf8 && decoded != body) spelling.emplace(body);

    std::string bytes(mark);
    std::size_t place = 0;
    for (std::size_t line = 0; line < after.size(); ++line) {
        const std::optional<std::size_t> old = sources[line];
        if (old) place = static_cast<std::size_t>(stored.contents[*old].data() - body.data());
        if (old && before[*old] == after[line])
            bytes += stored.contents[*old];
        else
            bytes += spelling ? spelling->spell(after[line], place) : fromUtf8(after[line], encoding);
        if (line + 1 == after.size()) break;
        const std::string_view end =
            old && !stored.ends[*old].empty() ? stored.ends[*old] : std::string_view(stored.usualEnd);
        // Otherwise the two would be read as one line end.
        if (end == lf && bytes.ends_with(cr)) bytes += cr;
        bytes += end;
    }
    return bytes + ending;
}

}  // namespace warpglass
