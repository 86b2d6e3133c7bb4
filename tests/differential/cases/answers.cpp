#include "tests/differential/cases/answers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>
#include <lzma.h>

#include "core/base/files.hpp"
#include "core/emulator/lanes.hpp"
#include "core/emulator/small_float.hpp"
#include "tests/differential/cases/values.hpp"

namespace warpglass::differential {
namespace {

constexpr std::size_t maxAnswerWords = 2 << 20;

std::string_view bytesOf(const Words& words) {
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(words[0])};
}

double numberIn(std::uint64_t bits, const std::string& type) {
    if (type == "f64") return std::bit_cast<double>(bits);
    if (type == "f32") return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return emulator::widen(static_cast<std::uint16_t>(bits),
                           type == "f16" ? emulator::halfFormat : emulator::bfloatFormat);
}

bool closeEnough(std::uint64_t gpu, std::uint64_t emulated, const Tolerance& tolerance) {
    const double a = numberIn(gpu, tolerance.type), b = numberIn(emulated, tolerance.type);
    if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
    // Floats of one sign are in the order of their bits. Those of opposite signs come out far apart.
    const auto ulps = static_cast<double>(std::max(gpu, emulated) - std::min(gpu, emulated));
    return ulps <= tolerance.ulps || (tolerance.absolute > 0 && std::abs(a - b) <= tolerance.absolute);
}

bool agrees(std::uint64_t gpu, std::uint64_t emulated, std::uint64_t argument, const Tolerance& tolerance) {
    if (gpu == emulated || tolerance.type.empty()) return gpu == emulated;
    if (const double size = std::abs(numberIn(argument, "f32"));
        tolerance.within > 0 && std::isfinite(size) && size > tolerance.within)
        return true;
    const int bits = registerBits(tolerance.type);
    for (int shift = 0; shift < 64; shift += bits)
        if (!closeEnough(gpu >> shift & emulator::lowBits(bits), emulated >> shift & emulator::lowBits(bits),
                         tolerance))
            return false;
    return true;
}

/// Empty if there is no difference.
std::string describeDifference(const Case& run, const Words& gpu, const Words& emulated,
                               std::size_t examples) {
    const std::size_t threads = run.input.size() / wordsPerThread;
    std::string text;
    std::size_t count = 0;
    for (std::size_t i = 0; i < gpu.size(); ++i) {
        const std::size_t thread = std::min(i / (gpu.size() / threads), threads - 1);
        const std::uint64_t* input = &run.input[thread * wordsPerThread];
        if (!agrees(gpu[i], emulated.at(i), input[0], run.tolerance) && count++ < examples)
            text += fmt::format("\n  word {}, input {:x}: GPU {:x}, emulator {:x}", i,
                                fmt::join(input, input + wordsPerThread, " "), gpu[i], emulated[i]);
    }
    return count == 0 ? "" : fmt::format("{} of {} words differ{}", count, gpu.size(), text);
}

}  // namespace

std::uint64_t keyOf(const Case& run) {
    return digestOf(bytesOf(run.texels), digestOf(bytesOf(run.input), digestOf(run.name + run.definition)));
}

std::vector<std::string> recordAnswers(const Suite& suite, Answers& answers) {
    const Outputs outputs = runOnGpu(suite);
    std::vector<std::string> failures;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (outputs[i])
            answers[keyOf(suite.cases[i])] = *outputs[i];
        else
            failures.push_back(suite.cases[i].name + ": " + outputs[i].error().text());
    }
    return failures;
}

std::vector<std::string> findDifferences(const Suite& suite, const Answers& answers, std::size_t examples) {
    const Outputs outputs = runOnEmulator(suite);
    std::vector<std::string> differences;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Case& run = suite.cases[i];
        const auto answer = answers.find(keyOf(run));
        const std::string difference = !outputs[i] ? outputs[i].error().text()
                                       : answer == answers.end()
                                           ? "no answer is recorded; see docs/instructions.md"
                                           : describeDifference(run, answer->second, *outputs[i], examples);
        if (!difference.empty()) differences.push_back(run.name + ": " + difference);
    }
    return differences;
}

Result<void> saveAnswers(const std::string& path, const Answers& answers) {
    // Answers that are alike compress better side by side.
    std::vector<const Answers::value_type*> sorted;
    for (const auto& answer : answers) sorted.push_back(&answer);
    std::ranges::stable_sort(sorted, [](auto* a, auto* b) { return a->second < b->second; });
    Words words;
    for (const auto* answer : sorted) {
        words.insert(words.end(), {answer->first, answer->second.size()});
        words.insert(words.end(), answer->second.begin(), answer->second.end());
    }
    const std::string_view plain = bytesOf(words);
    std::string packed(lzma_stream_buffer_bound(plain.size()), '\0');
    std::size_t size = 0;
    if (lzma_easy_buffer_encode(
            6, LZMA_CHECK_CRC32, nullptr, reinterpret_cast<const std::uint8_t*>(plain.data()), plain.size(),
            reinterpret_cast<std::uint8_t*>(packed.data()), &size, packed.size()) != LZMA_OK)
        return fail("The answers could not be compressed.");
    packed.resize(size);
    return writeFile(path, packed);
}

Result<Answers> loadAnswers(const std::string& path) {
    const auto packed = readFile(path);
    if (!packed) return fail(packed.error());
    Words words(maxAnswerWords);
    std::uint64_t memoryLimit = UINT64_MAX;
    std::size_t read = 0, written = 0;
    if (lzma_stream_buffer_decode(&memoryLimit, 0, nullptr,
                                  reinterpret_cast<const std::uint8_t*>(packed->data()), &read,
                                  packed->size(), reinterpret_cast<std::uint8_t*>(words.data()), &written,
                                  bytesOf(words).size()) != LZMA_OK)
        return fail(path + " is not a file of recorded answers.");
    words.resize(written / sizeof(words[0]));
    Answers answers;
    for (std::size_t at = 0; at + 2 <= words.size() && words[at + 1] <= words.size() - at - 2;
         at += 2 + words[at + 1])
        answers[words[at]].assign(words.data() + at + 2, words.data() + at + 2 + words[at + 1]);
    return answers;
}

}  // namespace warpglass::differential
