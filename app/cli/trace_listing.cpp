#include <algorithm>

#include <fmt/format.h>

#include "app/cli/trace_output.hpp"
#include "core/launch/launch_check.hpp"

namespace warpglass::cli {
namespace {

using analysis::Counters;

/// Past this many lines, only those with a remark are listed; past this many of those, the rest are counted.
constexpr std::size_t listedLineLimit = 40;
constexpr std::size_t shownValueLimit = 8;

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string perRequest(std::uint64_t count, std::string_view noun, std::uint64_t requests) {
    if (count % requests == 0) return counted(count / requests, noun);
    return fmt::format("{:.1f} {}s", static_cast<double>(count) / static_cast<double>(requests), noun);
}

/// What the memory and the branches of a line, or of the launch, came to.
std::vector<std::string> remarksOn(const Counters& c) {
    std::vector<std::string> remarks;
    const auto global = [&](const char* verb, auto requests, auto sectors, auto used, auto moved) {
        if (requests == 0) return;
        remarks.push_back(fmt::format("global {}: {}, {} each, {}% of the bytes used", verb,
                                      counted(requests, "request"), perRequest(sectors, "sector", requests),
                                      (200 * used + moved) / (2 * moved)));
    };
    const auto shared = [&](const char* verb, auto requests, auto wavefronts) {
        if (requests == 0) return;
        remarks.push_back(fmt::format("shared {}: {}, {} each", verb, counted(requests, "request"),
                                      perRequest(wavefronts, "wavefront", requests)));
    };
    global("load", c.globalLoadRequests, c.globalLoadSectors, c.globalLoadBytesUsed, c.globalLoadBytesMoved);
    global("store", c.globalStoreRequests, c.globalStoreSectors, c.globalStoreBytesUsed,
           c.globalStoreBytesMoved);
    shared("load", c.sharedLoadRequests, c.sharedLoadWavefronts);
    shared("store", c.sharedStoreRequests, c.sharedStoreWavefronts);
    if (c.worstBankConflict > 1) remarks.push_back(fmt::format("{}-way bank conflict", c.worstBankConflict));
    if (c.globalAtomicOperations != 0) remarks.push_back(counted(c.globalAtomicOperations, "global atomic"));
    if (c.sharedAtomicOperations != 0) remarks.push_back(counted(c.sharedAtomicOperations, "shared atomic"));
    if (c.constantPasses > c.constantRequests)
        remarks.push_back(fmt::format("constant load: {}, {} each", counted(c.constantRequests, "request"),
                                      perRequest(c.constantPasses, "serialised read", c.constantRequests)));
    if (c.textureRequests != 0) remarks.push_back(counted(c.textureRequests, "texture request"));
    if (c.divergentBranches != 0)
        remarks.push_back(fmt::format("a warp splits at {} of {} branches", c.divergentBranches, c.branches));
    return remarks;
}

std::string listLines(const engine::Run& run) {
    const auto& lines = run.analysis.counters.lines;
    const auto& files = run.setup.code.files;
    std::string text, lastFile;
    std::size_t listed = 0;
    for (const auto& [where, counters] : lines) {
        const std::vector<std::string> remarks = remarksOn(counters);
        const auto file = std::ranges::find(files, where.file, &SourceFile::path);
        const bool worthALine = !remarks.empty() || (lines.size() <= listedLineLimit && file != files.end());
        if (!worthALine || where.line == 0 || ++listed > listedLineLimit) continue;
        if (std::exchange(lastFile, where.file) != where.file)
            text += fmt::format("\n line  lanes  {}\n", where.file);
        text += fmt::format(
            "{:5}  {:5.3g}  {}\n", where.line,
            static_cast<double>(counters.activeLanes) / static_cast<double>(counters.instructions),
            file == files.end() ? "" : lineOf(file->text, where.line));
        for (const std::string& remark : remarks) text += fmt::format("{:18}^ {}\n", "", remark);
    }
    if (listed > listedLineLimit)
        text += fmt::format("{} more in --json.\n", counted(listed - listedLineLimit, "line"));
    return text;
}

std::string listTotals(const analysis::LaunchCounters& counters) {
    const Counters& total = counters.total;
    std::string text =
        fmt::format("\nIn all: {}, {}, {}\n", counted(counters.warps, "warp"),
                    counted(total.instructions, "warp instruction"),
                    counted(total.halfOperations + total.floatOperations + total.doubleOperations,
                            "floating-point operation"));
    for (const std::string& remark : remarksOn(total)) text += fmt::format("  {}\n", remark);
    return text;
}

std::string listBuffers(const engine::Run& run) {
    std::string text;
    for (const std::optional<std::size_t> buffer : run.argumentBuffers) {
        if (!buffer || run.results[*buffer].bytes.empty()) continue;
        const engine::Values& values = run.results[*buffer];
        std::vector<std::string> shown;
        for (std::size_t index = 0; index < std::min<std::uint64_t>(values.count(), shownValueLimit); ++index)
            shown.push_back(run.setup.checks && !values.isWritten(index)
                                ? "?"
                                : formatScalar(values.element, values.at(index)));
        if (values.count() > shownValueLimit) shown.emplace_back("…");
        text += fmt::format("  {} = {}\n", values.name, fmt::join(shown, ", "));
    }
    return text.empty() ? text : "\nAfterwards:\n" + text;
}

}  // namespace

std::string traceAsListing(const engine::Run& run) {
    const LaunchConfig& config = run.launch->call.config;
    const emulator::LaunchResult& result = run.result();
    const std::uint64_t shared = config.dynamicSharedBytes;
    std::string text =
        fmt::format("{}<<<{}, {}{}>>>, {}, counted by the emulator for {}\n", run.launch->kernelName(),
                    asCode(config.grid), asCode(config.block), shared == 0 ? "" : fmt::format(", {}", shared),
                    buildNameOf(run), deviceOf(run.setup).name);
    if (result.status != emulator::LaunchStatus::Refused)
        text += listLines(run) + listTotals(run.analysis.counters) + listBuffers(run);
    if (!result.output.empty())
        text += "\nPrinted:\n" + result.output + (result.output.ends_with('\n') ? "" : "\n");
    text += "\n";
    if (!result.cudaError.empty())
        text += fmt::format("The launch fails with {}.\n", result.cudaError);
    else if (result.status != emulator::LaunchStatus::Finished)
        text += "The launch did not finish.\n";
    else if (result.findings.all().empty())
        text += run.setup.checks ? "No problems found.\n"
                                 : "Races and uninitialised values were not looked for.\n";
    return text;
}

std::string listOrigins(const std::string& element, const std::vector<engine::BufferOrigins>& buffers) {
    std::string origins, reuse;
    for (const engine::BufferOrigins& buffer : buffers) {
        std::vector<std::string> runs;
        for (std::size_t first = 0, end = 0; first < buffer.indices.size(); first = end) {
            while (end < buffer.indices.size() && buffer.indices[end] - buffer.indices[first] == end - first)
                ++end;
            runs.push_back(end - first == 1
                               ? std::to_string(buffer.indices[first])
                               : fmt::format("{} to {}", buffer.indices[first], buffer.indices[end - 1]));
        }
        if (runs.size() > shownValueLimit) {
            runs.resize(shownValueLimit);
            runs.emplace_back("…");
        }
        if (!runs.empty())
            origins += fmt::format("  {} of {}: {}\n", counted(buffer.indices.size(), "element"), buffer.name,
                                   fmt::join(runs, ", "));
        if (buffer.reads > 0)
            reuse += fmt::format("  {}: {} of {}, and at most {} of any one\n", buffer.name,
                                 counted(buffer.reads, "load"), counted(buffer.elementsRead, "element"),
                                 buffer.mostReads);
    }
    return fmt::format("\n{} comes from:\n{}", element, origins.empty() ? "  no buffer\n" : origins) +
           (reuse.empty() ? "" : "\nRead from global memory:\n" + reuse);
}

}  // namespace warpglass::cli
