#include "tests/differential/cases/values.hpp"

#include "core/emulator/lanes.hpp"

namespace warpglass::differential {
namespace {

using emulator::lowBits;

struct FloatLayout {
    int exponentBits;
    int fractionBits;

    int bias() const { return (1 << (exponentBits - 1)) - 1; }
    std::uint64_t sign() const { return std::uint64_t{1} << (exponentBits + fractionBits); }
    std::uint64_t infinity() const { return lowBits(exponentBits) << fractionBits; }
    bool reaches(int exponent) const { return exponent > -bias() && exponent <= bias(); }
    std::uint64_t power(int exponent) const { return std::uint64_t(exponent + bias()) << fractionBits; }
};

std::optional<FloatLayout> layoutOf(std::string_view type) {
    if (type == "f16") return FloatLayout{5, 10};
    if (type == "bf16") return FloatLayout{8, 7};
    if (type == "f32") return FloatLayout{8, 23};
    if (type == "f64") return FloatLayout{11, 52};
    return std::nullopt;
}

Words floatEdges(FloatLayout f, bool all) {
    const std::uint64_t half = std::uint64_t{1} << (f.fractionBits - 1), one = f.power(0);
    Words edges{one + 1, one - 1, f.power(-f.fractionBits - 1), f.power(-1), f.infinity() + 5};
    Words eitherSign{0,
                     1,
                     2 * half - 1,
                     2 * half,
                     one,
                     f.power(1) + half,
                     f.infinity() - 1,
                     f.infinity(),
                     f.infinity() + half + 3};
    if (!f.reaches(-f.fractionBits - 1)) edges[2] = half;
    if (all) {
        eitherSign.insert(eitherSign.end(), {f.power(-1), one + half, f.power(1) + half / 2});
        // The limits of the integers and of the narrower floats, and ties in those floats' last places.
        for (const int exponent : {-150, -149, -126, -25, -24, -14, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128})
            if (f.reaches(exponent))
                eitherSign.insert(eitherSign.end(), {f.power(exponent) - 1, f.power(exponent)});
        for (const int kept : {7, 10, 23}) {
            if (kept >= f.fractionBits) continue;
            const std::uint64_t tie = half >> kept;
            eitherSign.insert(eitherSign.end(), {one + tie, one + tie + 1, one + 3 * tie});
        }
    }
    for (const std::uint64_t value : eitherSign) edges.insert(edges.end(), {value, value | f.sign()});
    return edges;
}

Words integerEdges(int bits, bool all) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1), middle = std::uint64_t{1} << bits / 2;
    Words edges{0,       1,   2,       7,          0x80,      0xff,  middle - 1, middle,
                top - 1, top, top + 1, 0 - middle, ~0ULL - 6, ~1ULL, ~0ULL,      0x5a3c96e1f0873c69};
    if (all) {
        for (const int power : {7, 8, 11, 15, 16, 24, 31, 32, 53})
            for (const std::uint64_t value :
                 {(1ULL << power) - 1, 1ULL << power, (1ULL << power) + 1, (1ULL << power) + 3})
                edges.insert(edges.end(), {value, 0 - value});
    }
    for (std::uint64_t& edge : edges) edge &= lowBits(bits);
    return edges;
}

}  // namespace

std::uint64_t Random::next() {
    std::uint64_t value = state_ += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

std::uint64_t digestOf(std::string_view bytes, std::uint64_t start) {
    for (const char byte : bytes) start = (start ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    return start;
}

int registerBits(std::string_view type) {
    if (type == "pred") return 1;
    return type.ends_with("64") ? 64 : type.ends_with("16") || type.ends_with("8") ? 16 : 32;
}

Words edgeValues(std::string_view type, bool all) {
    if (type == "pred") return {0, 1};
    if (type == "n")
        return {0, 1, 5, 8, 15, 16, 17, 31, 32, 33, 63, 64, 65, 255, 256, 259, 0x80000000, 0xffffffff};
    if (const auto layout = layoutOf(type)) return floatEdges(*layout, all);
    if (!type.ends_with("x2")) return integerEdges(registerBits(type), all);
    const Words halves = edgeValues(type.substr(0, type.size() - 2), all);
    Words pairs;
    for (std::size_t i = 0; i < halves.size(); ++i)
        pairs.push_back(halves[i] | halves[(i + 7) % halves.size()] << 16);
    return pairs;
}

std::uint64_t randomValue(std::string_view type, Random& random) {
    if (type.ends_with("x2")) {
        const std::uint64_t low = randomValue(type.substr(0, type.size() - 2), random);
        return low | randomValue(type.substr(0, type.size() - 2), random) << 16;
    }
    if (type == "n") return random.below(40);
    const int bits = registerBits(type);
    const std::uint64_t value = random.next() & lowBits(bits);
    if (bits == 1 || random.below(4) == 0) return value;
    if (const auto layout = layoutOf(type))
        return (value & ~layout->infinity()) | layout->power(static_cast<int>(random.below(9)) - 4);
    const std::uint64_t magnitude = value >> random.below(bits);
    return (random.below(2) == 0 ? magnitude : 0 - magnitude) & lowBits(bits);
}

Words inputFor(const std::vector<std::string>& types, std::uint64_t seed) {
    constexpr std::size_t randomThreads = 32;
    Random random(seed);
    std::vector<Words> edges;
    for (const std::string& type : types) edges.push_back(edgeValues(type, types.size() == 1));
    const std::size_t seconds = types.size() > 1 ? edges[1].size() : 1, pairings = edges[0].size() * seconds;
    const std::size_t threads = (pairings + randomThreads + lanesPerWarp - 1) / lanesPerWarp * lanesPerWarp;
    Words input(threads * wordsPerThread);
    for (std::size_t thread = 0; thread < threads; ++thread) {
        for (std::size_t i = 0; i < types.size(); ++i)
            input[thread * wordsPerThread + i] = thread >= pairings ? randomValue(types[i], random)
                                                 : i == 0           ? edges[0][thread / seconds]
                                                 : i == 1           ? edges[1][thread % seconds]
                                                                    : random.pick(edges[i]);
    }
    return input;
}

}  // namespace warpglass::differential
