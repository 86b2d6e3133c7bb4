#include "app/cli/launch_commands.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/json_output.hpp"
#include "core/launch/launch_check.hpp"
#include "core/launch/occupancy.hpp"
#include "kernels/device/detection.hpp"
#include "kernels/launch/measured_launch.hpp"

namespace warpglass::cli {
namespace {

constexpr Count mostCsvRows = Count{1} << 28;

/// The options that `map` and `occupancy` share.
struct BlockOptions {
    std::optional<Dim3> block;
    std::optional<std::uint64_t> shared, registers;
    std::optional<DeviceProfile> device;
    bool optIn = false, json = false;

    std::vector<Option> declare(const std::string& defaultDevice) {
        return {dimsOption("--block", block, "Threads in a block").required(),
                countOption("--shared", "BYTES", shared, "Dynamic shared memory of a block (default 0)"),
                flagOption("--opt-in", optIn, "Allow more than 48 KiB of it, as cudaFuncSetAttribute does"),
                countOption("--registers", "R", registers, "Registers of a thread (default 32)"),
                deviceOption(device, "The device profile (default " + defaultDevice + ")"),
                flagOption("--json", json, "Print one JSON object")};
    }

    Result<LaunchSetup> setup() const {
        LaunchSetup made{.config = {{}, *block, shared.value_or(0)},
                         .device = device.value_or(defaultProfile())};
        if (registers > made.device.maxRegistersPerThread)
            return fail(fmt::format("--registers: a thread has at most {} registers.",
                                    made.device.maxRegistersPerThread));
        if (registers) made.resources.registersPerThread = static_cast<std::uint32_t>(*registers);
        if (optIn) made.resources.optInSharedBytes = made.config.dynamicSharedBytes;
        return made;
    }
};

std::string refusalMessage(const LaunchRefusal& refusal) {
    return fmt::format(
        "{} CUDA reports {} (\"{}\"){}.", refusal.error.text(), refusal.errorName, refusal.errorText,
        refusal.invalidConfigurationInCuda12
            ? "; CUDA 12 reports cudaErrorInvalidConfiguration (\"invalid configuration argument\")"
            : "");
}

Json refusalJson(const LaunchRefusal& refusal) {
    return {{"valid", false}, {"error", refusal.errorName}, {"message", refusalMessage(refusal)}};
}

ExitStatus printRefusal(const LaunchRefusal& refusal, const LaunchSetup& setup, bool json,
                        std::FILE* stream) {
    const std::string nearest = asCode(nearestLegalLaunch(setup.config, setup.resources, setup.device));
    if (json) {
        Json object = refusalJson(refusal);
        object.update({{"nearest_legal", nearest},
                       {"source", nameOf(Origin::Modelled)},
                       {"device", setup.device.name}});
        printJson(object);
    } else {
        const std::string text = fmt::format("{} cannot be launched. {}\nThe nearest legal launch is {}.\n",
                                             asCode(setup.config), refusalMessage(refusal), nearest);
        std::fputs(text.c_str(), stream);
    }
    return ExitStatus::FoundProblem;
}

Count workingThreads(const LaunchRecord& record) {
    const Mapping& mapping = record.mapping();
    if (record.origin() != Origin::Measured) return mapping.workingThreads();
    Count working = 0;
    for (ThreadId id; id.block < mapping.blocks(); ++id.block)
        for (id.thread = 0; id.thread < mapping.threadsPerBlock(); ++id.thread)
            working += record.thread(id).work.count > 0 ? 1 : 0;
    return working;
}

void printTotals(const LaunchRecord& record, bool json) {
    const Mapping& mapping = record.mapping();
    const std::pair<std::string, Count> totals[] = {{"blocks", mapping.blocks()},
                                                    {"threads", mapping.threads()},
                                                    {"warps", mapping.warps()},
                                                    {"working_threads", workingThreads(record)},
                                                    {"empty_lanes", mapping.emptyLanes()},
                                                    {"elements", mapping.elements()},
                                                    {"uncovered_elements", mapping.uncoveredElements()},
                                                    {"blocks_per_sm", record.blocksPerSm()},
                                                    {"waves", record.waves()}};
    const LaunchSetup& setup = record.setup();
    std::string text;
    if (json) {
        // Written by hand, because the JSON library's integers end at 2^64.
        text = "{\n  \"valid\": true,\n";
        for (const auto& [key, count] : totals) text += fmt::format("  \"{}\": {},\n", key, count);
        text += fmt::format("  \"source\": \"{}\",\n  \"device\": {}\n}}\n", nameOf(record.origin()),
                            Json(setup.device.name).dump());
    } else {
        text =
            fmt::format("{}, {} on {}\n", asCode(setup.config), nameOf(record.origin()), setup.device.name);
        for (auto [label, count] : totals) {
            std::ranges::replace(label, '_', ' ');
            text += fmt::format("  {:<19} {}\n", label == "blocks per sm" ? "blocks per SM" : label,
                                groupedDigits(count));
        }
    }
    std::fputs(text.c_str(), stdout);
}

void printThreads(const LaunchRecord& record) {
    std::puts("block_x,block_y,block_z,thread_x,thread_y,thread_z,warp,lane,element");
    fmt::memory_buffer rows;
    for (ThreadId id; id.block < record.mapping().blocks() && std::ferror(stdout) == 0; ++id.block) {
        for (id.thread = 0; id.thread < record.mapping().threadsPerBlock(); ++id.thread) {
            const auto [block, thread, warp, lane, work] = record.thread(id);
            fmt::format_to(fmt::appender(rows), "{},{},{},{},{},{},{},{},{}\n", block.x, block.y, block.z,
                           thread.x, thread.y, thread.z, warp, lane,
                           work.count > 0 ? digits(work.first) : "");
        }
        std::fwrite(rows.data(), 1, rows.size(), stdout);
        rows.clear();
    }
}

class MapCommand final : public Command {
public:
    std::string name() const override { return "map"; }
    std::string summary() const override { return "Show which thread of a launch gets which element."; }

    std::vector<Option> options() override {
        std::vector<Option> all = options_.declare("this computer's GPU, or else h100");
        all.insert(all.begin(), dimsOption("--grid", grid_, "Blocks in the grid").required());
        all.insert(all.begin() + 2,
                   {dimsOption("--data", data_, "The array's size (default: that of the launch)"),
                    choiceOption("--indexing", {indexingNames.begin(), indexingNames.end()}, indexing_,
                                 "How a thread finds its element (default cartesian)")});
        all.push_back(flagOption("--csv", csv_, "Print a row for each thread"));
        return all;
    }

    Result<ExitStatus> run() override {
        if (csv_ && options_.json) return fail("--json and --csv cannot be used together.");
        auto setup = options_.setup();
        if (!setup) return fail(setup.error());
        setup->config.grid = *grid_;
        setup->data = data_;
        setup->indexing = *findIndexing(indexing_);
        const bool onGpu = !options_.device && gpu::detectGpu().ready();
        if (onGpu) setup->device = *gpu::detectGpu().profile;
        if (const auto refusal = checkLaunch(setup->config, setup->resources, setup->device))
            return printRefusal(*refusal, *setup, options_.json, csv_ ? stderr : stdout);

        auto record = std::make_shared<const LaunchRecord>(*setup);
        if (csv_ && record->mapping().threads() > mostCsvRows)
            return fail(fmt::format("--csv would print {} rows; the limit is {}.",
                                    groupedDigits(record->mapping().threads()), groupedDigits(mostCsvRows)),
                        "Use --json for the totals.");
        if (onGpu && !gpu::whyUnmeasurable(*record)) {
            const auto measured = gpu::measureLaunch(*setup);
            if (measured)
                record = *measured;
            else
                fmt::print(stderr, "warpglass: The launch is modelled. {}\n", measured.error().text());
        }
        csv_ ? printThreads(*record) : printTotals(*record, options_.json);
        return ExitStatus::Fine;
    }

private:
    BlockOptions options_;
    std::optional<Dim3> grid_, data_;
    std::string indexing_{indexingNames.front()};
    bool csv_ = false;
};

class OccupancyCommand final : public Command {
public:
    std::string name() const override { return "occupancy"; }
    std::string summary() const override {
        return "Show how many blocks an SM holds, and what runs out first.";
    }
    std::vector<Option> options() override { return options_.declare("h100"); }

    Result<ExitStatus> run() override {
        const auto setup = options_.setup();
        if (!setup) return fail(setup.error());
        const Occupancy result = occupancy(setup->config, setup->resources, setup->device);
        const auto refusal = checkLaunch(setup->config, setup->resources, setup->device);
        if (options_.json) {
            Json object{{"blocks_per_sm", result.blocksPerSm},
                        {"occupancy", result.fraction},
                        {"limited_by", nameOf(result.limitedBy)},
                        {"warps_per_sm", result.warpsPerSm},
                        {"source", nameOf(Origin::Modelled)},
                        {"device", setup->device.name},
                        {"valid", true}};
            if (refusal) object.update(refusalJson(*refusal));
            printJson(object);
        } else {
            std::puts((refusal ? "No such block can be launched. " + refusalMessage(*refusal)
                               : describe(result, setup->device))
                          .c_str());
        }
        return refusal ? ExitStatus::FoundProblem : ExitStatus::Fine;
    }

private:
    static std::string describe(const Occupancy& result, const DeviceProfile& device) {
        std::string text =
            fmt::format("Occupancy {:.4g}%, modelled on {}: {} of an SM's {} warps.\nBlocks per SM: {}\n",
                        100 * result.fraction, device.name, result.warpsPerSm,
                        device.maxThreadsPerSm / lanesPerWarp, result.blocksPerSm);
        for (std::size_t index = 0; index < result.blocksAllowed.size(); ++index) {
            const std::uint32_t allowed = result.blocksAllowed[index];
            text += fmt::format("  limit by {:<10} {}{}\n", nameOf(static_cast<SmResource>(index)),
                                allowed == UINT32_MAX ? "none" : std::to_string(allowed),
                                allowed == result.blocksPerSm ? "  (reached)" : "");
        }
        text.pop_back();
        return text;
    }

    BlockOptions options_;
};

}  // namespace

std::unique_ptr<Command> makeMapCommand() {
    return std::make_unique<MapCommand>();
}

std::unique_ptr<Command> makeOccupancyCommand() {
    return std::make_unique<OccupancyCommand>();
}

}  // namespace warpglass::cli
