// Records what a GPU answers to the differential test, or holds the emulator against such a recording.
#include <string>

#include <fmt/core.h>

#include "tests/differential/cases/answers.hpp"

namespace {

using namespace warpglass::differential;

constexpr const char* usage =
    "gpu_answers record FILE [SEED [PTX_FOLDER]]   run every case on the GPU, and save the answers\n"
    "gpu_answers check FILE [SEED [PTX_FOLDER]]    run every case on the emulator, and list what differs\n"
    "gpu_answers print SUITE [SEED]                write the PTX of a suite: 0 instructions, 1 random, 2 "
    "textures\n";

std::vector<Suite> allSuites(std::uint64_t seed, const std::string& ptxFolder) {
    std::vector<Suite> suites{instructionSuite(seed), randomSuite(seed), textureSuite(seed)};
    for (Suite& suite : compiledSuites(seed, ptxFolder)) suites.push_back(std::move(suite));
    return suites;
}

int run(const std::string& action, const std::string& path, const std::vector<Suite>& suites) {
    if (action == "print") return std::fputs(suites.at(std::stoul(path)).ptx.c_str(), stdout) < 0;
    const bool records = action == "record";
    auto answers = records ? Answers{} : loadAnswers(path);
    std::size_t cases = 0, problems = 0;
    for (const Suite& suite : suites) {
        if (!answers) break;
        cases += suite.cases.size();
        for (const std::string& problem :
             records ? recordAnswers(suite, *answers) : findDifferences(suite, *answers, 32)) {
            fmt::print("{}\n", problem);
            ++problems;
        }
    }
    const auto done = answers.and_then(
        [&](const Answers& all) { return records ? saveAnswers(path, all) : warpglass::Result<void>{}; });
    fmt::print("{}\n",
               done ? fmt::format("{} cases, {} with a problem", cases, problems) : done.error().text());
    return done && problems == 0 ? 0 : 1;
}

}  // namespace

int main(int count, char** values) {
    const std::vector<std::string> arguments(values + 1, values + count);
    if (count < 3 || count > 5 ||
        (arguments[0] != "record" && arguments[0] != "check" && arguments[0] != "print")) {
        std::fputs(usage, stderr);
        return 2;
    }
    try {
        return run(arguments[0], arguments[1],
                   allSuites(count > 3 ? std::stoull(arguments[2]) : 1, count > 4 ? arguments[3] : ""));
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n{}", error.what(), usage);
        return 2;
    }
}
