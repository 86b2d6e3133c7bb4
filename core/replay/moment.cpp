#include "core/replay/moment.hpp"

#include <algorithm>

#include "core/base/say.hpp"

namespace warpglass::replay {
namespace {

using Life = BufferState::Life;
using timeline::Event;
using timeline::Space;

class MemoryReplay {
public:
    explicit MemoryReplay(const timeline::Timeline& timeline)
        : buffers(timeline.buffers.size()), timeline_(timeline), data_(timeline.buffers.size()) {
        for (auto event = timeline.events.rbegin(); event != timeline.events.rend(); ++event) {
            const auto ends = copyEndsOf(timeline, *event);
            if (!ends || !ends->crossesBus()) continue;
            pair(*ends);
            data_[ends->from].isFilledByCopy = false;
            data_[ends->to].isFilledByCopy = true;
        }
        for (BufferId id = 0; id < buffers.size(); ++id)
            if (const Space space = timeline.buffers[id].space;
                space == Space::Variable || space == Space::Constant)
                buffers[id].life = Life::Live;
    }

    /// What the host's own code did before `event`. The buffers of `shown` stay as that event left them.
    void applyHostCode(const Event& event, const Event* shown = nullptr) {
        const auto isShown = [&](BufferId id) {
            return shown != nullptr && std::ranges::count(shown->uses, id, &timeline::Use::buffer) > 0;
        };
        for (const timeline::Contents& contents : event.before) {
            if (isShown(contents.buffer)) continue;
            BufferState& buffer = buffers[contents.buffer];
            Data& data = data_[contents.buffer];
            if (buffer.contents != nullptr || !data.isFilledByCopy) data.version = ++versions_;
            buffer.life = Life::Live;
            buffer.contents = &contents;
        }
        for (const BufferId id : event.gone)
            if (!isShown(id)) buffers[id].life = Life::Gone;
    }

    void apply(const Event& event) {
        applyHostCode(event);
        if (event.buffer && event.kind == timeline::EventKind::Allocate)
            buffers[*event.buffer].life = Life::Live;
        if (event.buffer && event.kind == timeline::EventKind::Free) buffers[*event.buffer].life = Life::Gone;
        for (const timeline::Contents& contents : event.after) buffers[contents.buffer].contents = &contents;
        const auto copy = copyEndsOf(timeline_, event);
        for (const timeline::Use& use : event.uses) {
            BufferState& buffer = buffers[use.buffer];
            if (buffer.life == Life::NotYet) buffer.life = Life::Live;
            if (!use.writes) continue;
            timeline::RangeSet ranges;
            for (const timeline::Range& range : use.ranges) ranges.append(range);
            buffer.written = buffer.written.unitedWith(ranges);
            data_[use.buffer].version = copy && copy->crossesBus() ? data_[copy->from].version : ++versions_;
            if (event.work) data_[use.buffer].writtenAt = event.work->end;
        }
        if (copy && copy->crossesBus()) pair(*copy);
        if (event.hostWaits) waitedUntil_ = event.hostEnd;
    }

    void judge() {
        for (BufferId id = 0; id < buffers.size(); ++id) {
            BufferState& buffer = buffers[id];
            buffer.isPending = buffer.life == Life::Live && data_[id].writtenAt > waitedUntil_;
            if (!buffer.twin || buffers[*buffer.twin].life != Life::Live) continue;
            // One host array often feeds several device buffers in turn, and one that is still empty is just
            // that.
            const bool counts =
                sideOf(timeline_.buffers[id]) == Side::Device
                    ? buffer.life == Life::Live && buffers[*buffer.twin].twin == id && data_[id].version != 0
                    : buffer.life == Life::Live || (buffer.life == Life::NotYet && data_[id].isFilledByCopy);
            buffer.isStale = counts && data_[*buffer.twin].version > data_[id].version;
        }
    }

    std::vector<BufferState> buffers;

private:
    struct Data {
        std::uint64_t version = 0;  ///< Each write makes a higher one, and a copy over the bus passes it on.
        double writtenAt = 0;
        bool isFilledByCopy = false;  ///< Its first copy over the bus goes into it.
    };

    void pair(const CopyEnds& ends) {
        buffers[ends.from].twin = ends.to;
        buffers[ends.to].twin = ends.from;
    }

    const timeline::Timeline& timeline_;
    std::vector<Data> data_;
    std::uint64_t versions_ = 0;
    double waitedUntil_ = 0;
};

}  // namespace

Side sideOf(const timeline::Buffer& buffer) {
    if (buffer.space == Space::Managed) return Side::Managed;
    return buffer.space == Space::Host || buffer.space == Space::Pinned ? Side::Host : Side::Device;
}

std::string nameOf(const timeline::Buffer& buffer) {
    return buffer.name.empty() ? say("buffer {}", buffer.id + 1) : buffer.name;
}

std::optional<CopyEnds> copyEndsOf(const timeline::Timeline& timeline, const Event& event) {
    if (event.kind != timeline::EventKind::Copy || event.uses.size() != 2) return std::nullopt;
    const BufferId from = event.uses[0].buffer, to = event.uses[1].buffer;
    return CopyEnds{from, to, sideOf(timeline.buffers[from]), sideOf(timeline.buffers[to])};
}

std::uint32_t lastStep(const timeline::Timeline& timeline) {
    const std::vector<Event>& events = timeline.events;
    const bool hasEnding = !events.empty() && events.back().kind == timeline::EventKind::Other &&
                           (events.back().call == "exit" || events.back().call == "crash");
    return static_cast<std::uint32_t>(events.size()) + (hasEnding ? 0 : 1);
}

Moment momentAt(const timeline::Timeline& timeline, std::uint32_t step, Paging paging) {
    const std::vector<Event>& events = timeline.events;
    step = std::min(step, lastStep(timeline));
    const Event* event = step >= 1 && step <= events.size() ? &events[step - 1] : nullptr;
    MemoryReplay replay(timeline);
    for (std::size_t index = 0; index < step && index < events.size(); ++index) replay.apply(events[index]);
    // Otherwise what the host prepares would be seen only together with the copy that takes it away.
    if (step < events.size()) replay.applyHostCode(events[step], event);
    replay.judge();
    return {step, event, std::move(replay.buffers), pagesAt(timeline, step, paging)};
}

std::vector<std::optional<double>> firstValues(const timeline::Buffer& buffer, const BufferState& state,
                                               std::size_t most) {
    const arguments::ElementType type = buffer.element.shownAs();
    const std::uint64_t known = state.contents != nullptr ? state.contents->head.size() : buffer.bytes;
    std::vector<std::optional<double>> values(std::min<std::uint64_t>(most, known / type.scalarBytes));
    for (std::size_t index = 0; index < values.size() && state.contents != nullptr; ++index) {
        const std::size_t at = index * type.scalarBytes;
        if (at >= state.contents->written.size() || state.contents->written[at] != 0)
            values[index] = arguments::loadNumber(type, &state.contents->head[at]);
    }
    return values;
}

std::optional<std::string> firstText(const timeline::Buffer& buffer, const BufferState& state) {
    if (buffer.element.scalar != "char") return std::nullopt;
    std::string text;
    for (const std::optional<double> value : firstValues(buffer, state, 256)) {
        if (!value || *value == 0) break;
        if (*value < ' ' && *value != '\n') return std::nullopt;
        text += static_cast<char>(*value);
    }
    return text;
}

}  // namespace warpglass::replay
