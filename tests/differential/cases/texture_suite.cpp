#include <bit>

#include <fmt/core.h>

#include "tests/differential/cases/values.hpp"

namespace warpglass::differential {
namespace {

using emulator::Texture;
using Channel = Texture::Channel;

constexpr std::uint32_t textureThreads = 64;

struct TexelFormat {
    const char* name;
    Channel channel;
    std::uint32_t count;
    std::uint32_t bytes;
    bool normalised;

    bool readsAsFloat() const { return normalised || channel == Channel::Float; }
};

constexpr TexelFormat texelFormats[] = {
    {"float", Channel::Float, 1, 4, false},
    {"float2", Channel::Float, 2, 4, false},
    {"half", Channel::Float, 1, 2, false},
    {"int", Channel::Signed, 1, 4, false},
    {"char4", Channel::Signed, 4, 1, false},
    {"ushort2", Channel::Unsigned, 2, 2, false},
    {"uchar4 as float", Channel::Unsigned, 4, 1, true},
    {"short as float", Channel::Signed, 1, 2, true},
};

struct Fetch {
    const char* kernel;
    const char* instruction;
};

constexpr Fetch fetches[] = {{"fetch1D", "tex.1d.v4.s32.s32 {r, g, b, a}, [texture, {x}]"},
                             {"sample1D", "tex.1d.v4.s32.f32 {r, g, b, a}, [texture, {x}]"},
                             {"sample2D", "tex.2d.v4.s32.f32 {r, g, b, a}, [texture, {x, y}]"}};

/// Float texels lie between 1 and 2, so that one absolute tolerance fits them all.
Words texelsFor(const TexelFormat& format, Random& random) {
    Words texels(64);
    for (std::uint64_t& word : texels) {
        word = random.next();
        if (format.channel != Channel::Float) continue;
        word = format.bytes == 4 ? (word & 0x007fffff007fffff) | 0x3f8000003f800000
                                 : (word & 0x03ff03ff03ff03ff) | 0x3c003c003c003c00;
    }
    return texels;
}

/// From well before the texture to well behind it: on texels' edges and centres, and between them.
std::uint64_t coordinate(bool normalised, Random& random) {
    constexpr std::uint32_t extremes[] = {0x7f800000, 0xff800000, 0x7fc00000, 0x80000000};
    if (random.below(32) == 0) return random.pick(extremes);
    const std::int64_t step = random.below(2) == 0 ? 2048 : 1;
    const std::int64_t fixed = (static_cast<std::int64_t>(random.below(20 * 4096)) - 6 * 4096) / step * step;
    return std::bit_cast<std::uint32_t>(static_cast<float>(fixed) / (normalised ? 32768.0F : 4096.0F));
}

Case textureCase(const Fetch& fetch, const TexelFormat& format, Texture texture, std::uint64_t seed) {
    const bool linearMemory = &fetch == &fetches[0];
    texture.width = 7;
    texture.height = &fetch == &fetches[2] ? 5 : 0;
    texture.channel = format.channel;
    texture.channelCount = format.count;
    texture.channelBytes = format.bytes;
    texture.readAsNormalisedFloat = format.normalised;
    texture.pitchBytes = linearMemory ? 0 : texture.width * texture.texelBytes();
    constexpr const char* edgeNames[] = {"wrap", "clamp", "mirror", "border"};
    Random random(seed);
    Case made{.name = fmt::format("{} of {}, {}{}{}", fetch.kernel, format.name,
                                  edgeNames[static_cast<int>(texture.edges[0])],
                                  texture.normalisedCoordinates ? ", normalised" : "",
                                  texture.linearFilter ? ", linear" : ""),
              .kernel = fetch.kernel,
              .definition = fetch.instruction,
              .config = {{1}, {textureThreads}},
              .outputWords = 2 * textureThreads,
              .texture = texture,
              .texels = texelsFor(format, random)};
    // The filter's weights have eight bits of fraction.
    if (texture.linearFilter) made.tolerance = {.type = "f32", .absolute = 0x1p-7};
    for (std::uint64_t thread = 0; thread < textureThreads; ++thread)
        made.input.insert(made.input.end(),
                          {linearMemory ? thread - 8 : coordinate(texture.normalisedCoordinates, random),
                           coordinate(texture.normalisedCoordinates, random), 0, 0});
    return made;
}

}  // namespace

Suite textureSuite(std::uint64_t seed) {
    Suite suite{.ptx = ptxHeader};
    for (const Fetch& fetch : fetches)
        suite.ptx += kernelOpening(fetch.kernel) +
                     ".reg .b32 x, y, r, g, b, a; ld.b32 x, [in]; ld.b32 y, [in+8];\n" + fetch.instruction +
                     ";\nmad.wide.u32 out, %thread, 16, out; st.v4.b32 [out], {r, g, b, a};\nret;\n}\n";
    for (const TexelFormat& format : texelFormats) {
        suite.cases.push_back(textureCase(fetches[0], format, {}, seed));
        for (int variant = 0; variant < 32; ++variant) {
            const auto edge = static_cast<Texture::Edge>(variant % 4);
            const Texture texture{.edges = {edge, edge},
                                  .linearFilter = (variant & 4) != 0,
                                  .normalisedCoordinates = (variant & 8) != 0};
            if (format.readsAsFloat() || !texture.linearFilter)
                suite.cases.push_back(textureCase(fetches[1 + variant / 16], format, texture, seed));
        }
    }
    return suite;
}

}  // namespace warpglass::differential
