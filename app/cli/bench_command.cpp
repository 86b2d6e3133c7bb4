#include "app/cli/bench_command.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/bench/benchmarks.hpp"
#include "app/cli/json_output.hpp"

namespace warpglass::cli {
namespace {

using bench::Benchmark;
using bench::Comparison;
using bench::Outcome;

Result<std::vector<Benchmark>> chooseBenchmarks(const std::vector<std::string>& names) {
    std::vector<Benchmark> benchmarks = bench::allBenchmarks();
    const auto answersTo = [](const Benchmark& benchmark, const std::string& name) {
        return benchmark.name == name || benchmark.name.starts_with(name + "-");
    };
    for (const std::string& name : names)
        if (std::ranges::none_of(benchmarks, [&](const Benchmark& one) { return answersTo(one, name); }))
            return fail(fmt::format("There is no benchmark \"{}\".", name), "bench --list names them.");
    if (names.empty()) return benchmarks;
    std::erase_if(benchmarks, [&](const Benchmark& one) {
        return std::ranges::none_of(names, [&](const std::string& name) { return answersTo(one, name); });
    });
    return benchmarks;
}

const char* statusOf(const Result<Outcome>& outcome) {
    if (!outcome) return "failed";
    if (!outcome->skippedBecause.empty()) return "skipped";
    return std::ranges::any_of(outcome->comparisons, &Comparison::missesTarget) ? "missed" : "met";
}

Json comparisonJson(const Comparison& comparison) {
    Json json{{"label", comparison.measured.label},
              {"value", comparison.measured.value},
              {"baseline_label", comparison.baseline.label},
              {"baseline", comparison.baseline.value},
              {"unit", comparison.unit},
              {"ratio", comparison.ratio()}};
    if (const auto& target = comparison.target) {
        json[target->bound == bench::Target::Bound::AtLeast ? "at_least" : "at_most"] = target->ratio;
        json["met"] = !comparison.missesTarget();
    }
    return json;
}

void addOutcome(Json& entry, const Result<Outcome>& outcome) {
    entry["status"] = statusOf(outcome);
    entry["comparisons"] = Json::array();
    if (!outcome || !outcome->skippedBecause.empty())
        entry["reason"] = outcome ? outcome->skippedBecause : outcome.error().text();
    if (!outcome) return;
    for (const Comparison& comparison : outcome->comparisons)
        entry["comparisons"].push_back(comparisonJson(comparison));
}

void printOutcome(const Result<Outcome>& outcome) {
    if (!outcome) return fmt::print("  FAILED: {}\n", outcome.error().text());
    if (!outcome->skippedBecause.empty()) fmt::print("  SKIPPED: {}\n", outcome->skippedBecause);
    for (const Comparison& one : outcome->comparisons) {
        fmt::print("  {0}: {1:.4g} {4}, against {2}: {3:.4g} {4}. Ratio {5:.3g}", one.measured.label,
                   one.measured.value, one.baseline.label, one.baseline.value, one.unit, one.ratio());
        if (one.target)
            fmt::print(", target {} {:g}: {}",
                       one.target->bound == bench::Target::Bound::AtLeast ? "at least" : "at most",
                       one.target->ratio, one.missesTarget() ? "MISSED" : "met");
        fmt::print("\n");
    }
}

class BenchCommand final : public Command {
public:
    std::string name() const override { return "bench"; }
    std::string summary() const override { return "Time each benchmark beside its baseline"; }

    std::vector<Option> options() override {
        return {listOption("names", "NAME", names_, "Benchmarks to run; by default all"),
                flagOption("--list", listOnly_, "Name the benchmarks, and run none"),
                flagOption("--json", json_, "Print one JSON object")};
    }

    Result<ExitStatus> run() override {
        const auto chosen = chooseBenchmarks(names_);
        if (!chosen) return fail(chosen.error());
        Json entries = Json::array();
        bool allRan = true;
        for (const Benchmark& benchmark : *chosen) {
            entries.push_back(Json{{"name", benchmark.name}, {"summary", benchmark.summary}});
            if (!json_) fmt::print("{}: {}\n", benchmark.name, benchmark.summary);
            std::fflush(stdout);
            if (listOnly_) continue;
            const auto outcome = benchmark.run();
            allRan = allRan && outcome.has_value();
            addOutcome(entries.back(), outcome);
            if (!json_) printOutcome(outcome);
        }
        if (json_) printJson(Json{{"benchmarks", entries}});
        // A missed target is no failure: a busy machine can cause one.
        return allRan ? ExitStatus::Fine : ExitStatus::FoundProblem;
    }

private:
    std::vector<std::string> names_;
    bool listOnly_ = false;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> makeBenchCommand() {
    return std::make_unique<BenchCommand>();
}

}  // namespace warpglass::cli
