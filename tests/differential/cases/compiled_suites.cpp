#include <stdexcept>

#include <fmt/core.h>

#include "core/base/embedded.hpp"
#include "core/base/files.hpp"
#include "core/ptx/parser.hpp"
#include "tests/differential/cases/values.hpp"

namespace warpglass {
EmbeddedFiles differentialKernels();
}

namespace warpglass::differential {
namespace {

constexpr LaunchConfig compiledConfig{{2}, {64}, 512};
constexpr std::uint32_t compiledThreads = 128;

/// See tests/data/differential/probe.cuh, which declares the kernels.
Case compiledCase(const std::string& kernel, std::uint64_t seed) {
    const std::string type = kernel.starts_with("f32_")    ? "f32"
                             : kernel.starts_with("f64_")  ? "f64"
                             : kernel.starts_with("f16_")  ? "f16"
                             : kernel.starts_with("bf16_") ? "bf16"
                                                           : "b64";
    Case made{
        .kernel = kernel, .definition = kernel, .config = compiledConfig, .outputWords = compiledThreads};
    // The library's functions rest on approximate instructions, and on products that the assembler may fuse.
    if (type != "b64") made.tolerance = {.type = type, .ulps = type.ends_with("16") ? 1.0 : 4.0};
    Random random(seed);
    const Words edges = edgeValues(type, false);
    for (std::size_t thread = 0; thread < compiledThreads; ++thread)
        for (std::size_t i = 0; i < wordsPerThread; ++i)
            made.input.push_back(i == 0 && thread < edges.size()      ? edges[thread]
                                 : thread < 2 * edges.size() && i > 0 ? random.pick(edges)
                                                                      : randomValue(type, random));
    return made;
}

}  // namespace

std::vector<Suite> compiledSuites(std::uint64_t seed, const std::string& ptxFolder) {
    std::vector<Suite> suites;
    for (const EmbeddedFile& file : differentialKernels()) {
        if (!file.name.ends_with(".ptx")) continue;
        const std::string name(file.name);
        const auto text = ptxFolder.empty() ? std::string(file.contents) : readFile(ptxFolder + "/" + name);
        const auto module = text.and_then([&](const std::string& ptx) { return ptx::parse(ptx, name); });
        if (!module) throw std::runtime_error(module.error().text());
        Suite& suite = suites.emplace_back(Suite{.ptx = *text});
        for (const ptx::Function& function : module->functions)
            if (function.isKernel)
                suite.cases.emplace_back(compiledCase(function.name, seed)).name =
                    fmt::format("{} in {}", function.name, name);
    }
    return suites;
}

}  // namespace warpglass::differential
