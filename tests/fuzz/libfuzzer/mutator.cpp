// Most changes to single bytes only make PTX that does not parse. These change whole words and lines, so that
// inputs get as far as the emulator.
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

constexpr std::string_view edgeNumbers[] = {"0",
                                            "1",
                                            "2",
                                            "3",
                                            "4",
                                            "7",
                                            "8",
                                            "15",
                                            "16",
                                            "31",
                                            "32",
                                            "33",
                                            "64",
                                            "127",
                                            "128",
                                            "255",
                                            "256",
                                            "1024",
                                            "4095",
                                            "4096",
                                            "65536",
                                            "524288",
                                            "16777216",
                                            "2147483647",
                                            "2147483648",
                                            "4294967295",
                                            "4294967296",
                                            "-1",
                                            "-4",
                                            "9223372036854775807",
                                            "0x8000000000000000",
                                            "0xffffffffffffffff",
                                            "0f7fc00000",
                                            "0dfff0000000000000"};

constexpr std::string_view dotted[] = {
    ".pred",    ".b8",  ".b16",    ".b32",    ".b64",   ".b128",  ".u8",    ".u32", ".u64",
    ".s8",      ".s16", ".s32",    ".s64",    ".f16",   ".f16x2", ".bf16",  ".f32", ".f64",
    ".v2",      ".v4",  ".global", ".shared", ".local", ".const", ".param", ".reg", ".volatile",
    ".release", ".sat", ".rz",     ".cc",     ".wide",  ".extern"};

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
           letter == '%';
}

/// Names, numbers, and modifiers with their dots.
std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
        if (text[start] != '.' && !isWordLetter(text[start])) continue;
        while (end < text.size() && isWordLetter(text[end])) ++end;
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

std::string_view lineAround(std::string_view text, std::size_t at) {
    const std::size_t start = text.substr(0, at).rfind('\n') + 1;
    return text.substr(start, std::min(text.find('\n', at), text.size() - 1) + 1 - start);
}

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    std::string mutate(const std::string& text) {
        const std::vector<std::string_view> words = wordsOf(text);
        if (words.empty()) return text;
        const std::string_view word = pick(words), line = anyLine(text);
        switch (random_() % 8) {
            case 0: return replaced(text, line, "");
            case 1: return withLineFrom(text, text);
            case 2: return replaced(text, word, pick(words));
            default: break;
        }
        if (std::isdigit(static_cast<unsigned char>(word[0])) != 0)
            return replaced(text, word, pick(edgeNumbers));
        if (word[0] == '.' && random_() % 2 == 0)
            return replaced(text, random_() % 4 == 0 ? word.substr(0, 0) : word, pick(dotted));
        std::string_view other = pick(words);
        for (int tries = 0; tries < 16 && (other[0] == '.') != (word[0] == '.'); ++tries) other = pick(words);
        return replaced(text, word, other);
    }

    std::string withLineFrom(const std::string& text, std::string_view donor) {
        const std::string_view place = anyLine(text).substr(0, 0);
        return replaced(text, place, anyLine(donor));
    }

private:
    template <class List>
    std::string_view pick(const List& list) {
        return list[random_() % std::size(list)];
    }

    std::string_view anyLine(std::string_view text) {
        return text.empty() ? text : lineAround(text, random_() % text.size());
    }

    /// `part` lies within `text`.
    static std::string replaced(const std::string& text, std::string_view part, std::string_view with) {
        return std::string(text).replace(part.data() - text.data(), part.size(), with);
    }

    std::minstd_rand random_;
};

std::string textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::size_t deliver(const std::string& text, std::uint8_t* data, std::size_t maxSize) {
    const std::size_t size = std::min(text.size(), maxSize);
    std::memcpy(data, text.data(), size);
    return size;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    if (seed % 8 == 0 || size == 0) return LLVMFuzzerMutate(data, size, maxSize);
    return deliver(Mutator(seed).mutate(textOf(data, size)), data, maxSize);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t firstSize,
                                                 const std::uint8_t* second, std::size_t secondSize,
                                                 std::uint8_t* out, std::size_t maxSize, unsigned seed) {
    return deliver(Mutator(seed).withLineFrom(textOf(first, firstSize), textOf(second, secondSize)), out,
                   maxSize);
}
