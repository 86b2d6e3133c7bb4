#include <nlohmann/json.hpp>

#include "app/cli/trace_output.hpp"
#include "app/process/memory_use.hpp"
#include "core/ptx/names.hpp"

namespace warpglass::cli {
namespace {

Json placeAsJson(const emulator::SourceLine& where) {
    return {{"file", where.file}, {"line", where.line}};
}

void addCounters(Json& json, const analysis::Counters& counters) {
    for (const analysis::CounterField& field : analysis::counterFields())
        json[std::string(field.name)] = counters.*field.member;
}

Json findingAsJson(const emulator::Finding& finding) {
    const auto threadAsJson = [](emulator::ThreadId id) {
        return Json{{"block", id.block}, {"thread", id.thread}};
    };
    Json json{{"kind", nameOf(finding.kind)}, {"severity", nameOf(finding.severity)}};
    json.update(placeAsJson(finding.where));
    json["message"] = finding.message;
    json["count"] = finding.count;
    if (finding.otherWhere) {
        json["other_file"] = finding.otherWhere->file;
        json["other_line"] = finding.otherWhere->line;
    }
    if (finding.thread) json["thread"] = threadAsJson(*finding.thread);
    if (finding.otherThread) json["other_thread"] = threadAsJson(*finding.otherThread);
    return json;
}

}  // namespace

Json traceAsJson(const TracedLaunch& traced) {
    const emulator::LaunchResult& result = traced.analysis.result;
    Json json{{"kernel", ptx::functionName(traced.launch.request.kernel->name)},
              {"device", traced.launch.request.device.id},
              {"build", traced.buildName()},
              {"source", "counted"},
              {"finished", result.status == emulator::LaunchStatus::Finished},
              {"seconds", traced.seconds},
              {"peak_memory_bytes", peakMemoryBytes()},
              {"counters", {{"warps", traced.analysis.counters.warps}}},
              {"lines", Json::array()},
              {"findings", Json::array()},
              {"notes", Json::array()},
              {"output", result.output + result.assertOutput}};
    if (!result.cudaError.empty()) json["error"] = result.cudaError;
    if (result.unsupported) json["unsupported"] = result.unsupported->text();
    addCounters(json["counters"], traced.analysis.counters.total);
    for (const analysis::LineCounters& line : traced.analysis.counters.lines)
        addCounters(json["lines"].emplace_back(placeAsJson(line.where)), line.counters);
    for (const emulator::Finding& finding : result.findings.all())
        json["findings"].push_back(findingAsJson(finding));
    for (const emulator::Note& note : result.notes)
        json["notes"].emplace_back(placeAsJson(note.where))["message"] = note.message;
    return json;
}

}  // namespace warpglass::cli
