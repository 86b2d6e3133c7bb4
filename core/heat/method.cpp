#include "core/heat/method.hpp"

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "core/base/say.hpp"

namespace warpglass::heat {

std::span<const MethodFacts> allMethods() {
    // clang-format off
    static constexpr MethodFacts methods[] = {
    //   method                   id              steady CPU    GPU    file           kernel
        {Method::Naive,           "naive",        false, false, true,  "naive",       "heatNaive"},
        {Method::SharedTile,      "shared",       false, false, true,  "shared_tile", "heatSharedTile"},
        {Method::Texture,         "texture",      false, false, true,  "texture",     "heatTexture"},
        {Method::HandMadeBarrier, "barrier",      false, false, true,  "barrier",     "heatBarrier"},
        {Method::Cooperative,     "cooperative",  false, false, true,  "cooperative", "heatCooperative"},
        {Method::Tuned,           "tuned",        false, false, true,  "",            ""},
        {Method::Simd,            "simd",         false, true,  false, "",            ""},
        {Method::Jacobi,          "jacobi",       true,  true,  true,  "laplace",     "jacobiSweep"},
        {Method::GaussSeidel,     "gauss-seidel", true,  true,  false, "",            ""},
        {Method::Relaxed,         "relaxed",      true,  true,  true,  "laplace",     "relaxedSweeps"},
        {Method::RedBlack,        "red-black",    true,  true,  true,  "laplace",     "redBlackSweep"},
        {Method::Sor,             "sor",          true,  true,  true,  "laplace",     "redBlackSweep"},
    };
    // clang-format on
    return methods;
}

const MethodFacts& factsOf(Method method) {
    return allMethods()[static_cast<std::size_t>(method)];
}

Result<Method> findMethod(std::string_view id, bool steady) {
    if (!steady && (id == "tile" || id == "tiled" || id == "shared-tile")) return Method::SharedTile;
    std::string known;
    for (const MethodFacts& facts : allMethods()) {
        if (facts.steady != steady) continue;
        if (facts.id == id) return facts.method;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", facts.id);
    }
    return fail(say("\"{}\" is not one of {}.", id, known));
}

Result<void> checkBlock(Dim3 block) {
    constexpr std::uint64_t mostThreads = 1024;
    if (volume(block) == 0) return fail(say("A block needs at least one thread along each axis."));
    if (block.z != 1) return fail(say("The plate is flat, so a block's z must be 1."), say("Try 16x16."));
    if (volume(block) > mostThreads)
        return fail(say("A block of {} x {} has {} threads; the limit is {}.", block.x, block.y,
                        volume(block), mostThreads),
                    say("Try 16x16 or 32x32."));
    return {};
}

Dim3 gridCovering(int size, Dim3 block) {
    return {(size + block.x - 1) / block.x, (size + block.y - 1) / block.y};
}

std::size_t tileBytes(Dim3 block) {
    return sizeof(float) * (block.x + 2) * (block.y + 2);
}

std::uint64_t sweepsAtOnce(const SolverChoice& choice) {
    return choice.method == Method::Relaxed ? choice.relaxation.sweepsPerLaunch : 1;
}

float bestOmega(int size) {
    return static_cast<float>(2 / (1 + std::sin(std::numbers::pi / (size - 1))));
}

}  // namespace warpglass::heat
