// What a GPU answered, and how the emulator's answers are held against it.
#pragma once

#include <map>

#include "tests/differential/cases/runners.hpp"

namespace warpglass::differential {

/// By a digest of the case's name, definition and input, so a case that has changed has no answer.
using Answers = std::map<std::uint64_t, Words>;

std::uint64_t keyOf(const Case& run);

/// Runs the suite on the GPU and adds its answers. Gives a line for each case that failed to run.
std::vector<std::string> recordAnswers(const Suite& suite, Answers& answers);

/// Runs the suite on the emulator. Gives a paragraph for each case that differs, with up to `examples`
/// values.
std::vector<std::string> findDifferences(const Suite& suite, const Answers& answers,
                                         std::size_t examples = 4);

/// An xz file of little-endian words: for each case its key, the number of its words, and those words.
Result<void> saveAnswers(const std::string& path, const Answers& answers);
Result<Answers> loadAnswers(const std::string& path);

}  // namespace warpglass::differential
