#include "core/timeline/memory_state.hpp"

#include <algorithm>
#include <map>

namespace warpglass::timeline {
namespace {

/// Orders what happens: the host's changes before event i are 2i + 1, and the event itself is 2i + 2.
using Moment = std::size_t;

/// A buffer of the host's and one of the device's, between which the program copies at some time.
struct CopiedPair {
    bool uploads = false, downloads = false;
    Moment lastCopy = 0;
};
using CopiedPairs = std::map<std::pair<BufferId, BufferId>, CopiedPair>;

struct BufferHistory {
    BufferState state;
    bool met = false, gone = false, downloaded = false;
    Moment lastWrite = 0, lastKernelWrite = 0;
    double readyAt = 0;
};

/// The host's buffer and the device's, for a copy that crosses the bus.
std::optional<std::pair<BufferId, BufferId>> sidesOf(const Event& event, const Timeline& timeline) {
    if (event.kind != EventKind::Copy || event.uses.size() != 2) return std::nullopt;
    const Buffer &from = timeline.buffers[event.uses[0].buffer], &to = timeline.buffers[event.uses[1].buffer];
    if (isOnHost(from.space) == isOnHost(to.space)) return std::nullopt;
    return isOnHost(from.space) ? std::pair(event.uses[0].buffer, event.uses[1].buffer)
                                : std::pair(event.uses[1].buffer, event.uses[0].buffer);
}

void playEvent(const Event& event, Moment moment, std::vector<BufferHistory>& all) {
    for (const Contents& contents : event.before) {
        all[contents.buffer].state.contents = &contents;
        all[contents.buffer].lastWrite = moment - 1;
    }
    for (const Contents& contents : event.after) all[contents.buffer].state.contents = &contents;
    for (const Use& use : event.uses) {
        BufferHistory& history = all[use.buffer];
        history.met = true;
        if (!use.writes) continue;
        history.lastWrite = moment;
        if (event.kind == EventKind::Launch) history.lastKernelWrite = moment;
        if (event.work) history.readyAt = event.work->end;
    }
    if (event.buffer)
        (event.kind == EventKind::Free ? all[*event.buffer].gone : all[*event.buffer].met) = true;
    for (const BufferId id : event.gone) all[id].gone = true;
}

/// Shows a buffer of the host's as soon as its partner exists, so that it can be seen waiting for its copy.
void lookAhead(const Event& copy, BufferHistory& host, const BufferHistory& device, Space hostSpace) {
    if (host.met || hostSpace != Space::Host || !device.met || device.gone) return;
    host.met = host.state.seenLater = true;
    const auto first = std::ranges::find(copy.before, host.state.buffer, &Contents::buffer);
    if (first != copy.before.end()) host.state.contents = &*first;
}

void markStaleSide(const CopiedPair& pair, BufferHistory& host, BufferHistory& device) {
    if (!host.met || host.gone || !device.met || device.gone) return;
    if (!host.state.partner) host.state.partner = device.state.buffer;
    if (!device.state.partner) device.state.partner = host.state.buffer;
    // A result that is never fetched leaves the buffer that it was computed from out of date.
    const Moment news = pair.downloads ? device.lastWrite : device.downloaded ? 0 : device.lastKernelWrite;
    if (pair.uploads && (device.lastWrite == 0 || host.lastWrite > std::max(pair.lastCopy, device.lastWrite)))
        device.state.staleAgainst = host.state.buffer;
    else if (news > std::max(pair.lastCopy, host.lastWrite))
        host.state.staleAgainst = device.state.buffer;
}

}  // namespace

bool isOnHost(Space space) {
    return space == Space::Host || space == Space::Pinned;
}

std::vector<BufferState> memoryAfter(const Timeline& timeline, std::size_t event) {
    if (event >= timeline.events.size()) return {};
    std::vector<BufferHistory> all(timeline.buffers.size());
    for (BufferId id = 0; id < all.size(); ++id) all[id].state.buffer = id;
    CopiedPairs pairs;
    for (std::size_t i = 0; i < timeline.events.size(); ++i) {
        const Event& next = timeline.events[i];
        if (i <= event) playEvent(next, 2 * i + 2, all);
        const auto sides = sidesOf(next, timeline);
        if (!sides) continue;
        const auto [host, device] = *sides;
        const bool uploads = next.uses[0].buffer == host;
        (uploads ? pairs[*sides].uploads : pairs[*sides].downloads) = true;
        all[device].downloaded |= !uploads;
        if (i <= event) pairs[*sides].lastCopy = 2 * i + 2;
        if (i > event) lookAhead(next, all[host], all[device], timeline.buffers[host].space);
    }
    for (const auto& [sides, pair] : pairs) markStaleSide(pair, all[sides.first], all[sides.second]);

    const Event& now = timeline.events[event];
    for (const Use& use : now.uses)
        (use.writes ? all[use.buffer].state.written : all[use.buffer].state.read) = true;
    std::vector<BufferState> states;
    for (BufferHistory& history : all) {
        history.state.pending = history.readyAt > now.hostEnd;
        if (history.met && !history.gone) states.push_back(history.state);
    }
    return states;
}

}  // namespace warpglass::timeline
