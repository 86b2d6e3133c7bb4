#include "core/timeline/timeline.hpp"

namespace warpglass::timeline {

void renameFiles(Timeline& timeline, const std::function<std::string(const std::string&)>& newName) {
    const auto rename = [&](std::string& file) {
        if (!file.empty()) file = newName(file);
    };
    for (Buffer& buffer : timeline.buffers) rename(buffer.where.file);
    for (Event& event : timeline.events) rename(event.where.file);
    for (Launch& launch : timeline.launches) rename(launch.where.file);
    for (Note& note : timeline.notes) rename(note.where.file);
    if (timeline.unsupported) rename(timeline.unsupported->file);
    const emulator::FindingList findings = std::exchange(timeline.findings, {});
    for (emulator::Finding finding : findings.all()) {
        rename(finding.where.file);
        if (finding.otherWhere) rename(finding.otherWhere->file);
        timeline.findings.add(std::move(finding));
    }
}

}  // namespace warpglass::timeline
