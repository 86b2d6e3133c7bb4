// What the differential test runs, on a GPU and on the emulator alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/emulator/texture.hpp"
#include "core/launch/launch_config.hpp"

namespace warpglass::differential {

using Words = std::vector<std::uint64_t>;

/// Each thread has this many words of input.
inline constexpr std::size_t wordsPerThread = 4;

/// How far the emulator may be from the GPU. The default is not by one bit.
struct Tolerance {
    std::string type;  ///< What the output is an array of, such as "f32". Empty for an exact case.
    double ulps = 0;
    double absolute = 0;
    /// If not 0: a thread whose first input, a float, is finite and larger than this has no defined answer.
    double within = 0;
};

/// One launch of `kernel(const u64* input, u64* output, u64 texture)`. The output starts as zeros.
struct Case {
    std::string name;
    std::string kernel;
    std::string definition;  ///< With the input, all that the answer depends on.
    LaunchConfig config;
    Words input;
    std::size_t outputWords = 0;
    Tolerance tolerance;
    /// A texture of height 0 is one-dimensional; with a pitch of 0 as well, it is plain linear memory.
    std::optional<emulator::Texture> texture;
    Words texels;
};

/// One PTX module, and launches of its kernels.
struct Suite {
    std::string ptx;
    std::vector<Case> cases;
};

/// Every form of instruction in forms.txt, on edge values and on random ones.
Suite instructionSuite(std::uint64_t seed);

/// Kernels of random arithmetic, branches, loops, memory accesses and warp operations.
Suite randomSuite(std::uint64_t seed);

/// Every way to address, filter and convert texels.
Suite textureSuite(std::uint64_t seed);

/// The CUDA C++ kernels, as written and optimised. With a `ptxFolder`, its files stand in for the built-in
/// PTX.
std::vector<Suite> compiledSuites(std::uint64_t seed, const std::string& ptxFolder = {});

/// The lines that start a module.
inline constexpr const char* ptxHeader = ".version 8.1\n.target sm_90\n.address_size 64\n";

/// Opens a kernel. It sets %thread, the generic addresses `in` (of the thread's words) and `out`, and
/// `texture`.
std::string kernelOpening(const std::string& name);

}  // namespace warpglass::differential
