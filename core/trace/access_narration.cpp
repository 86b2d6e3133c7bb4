#include <algorithm>

#include <fmt/core.h>

#include "core/trace/access_pattern.hpp"
#include "core/trace/contents.hpp"
#include "core/trace/narration.hpp"
#include "core/trace/wording.hpp"

namespace warpglass::trace {
namespace {

using emulator::capitalised;

class AccessNarrator {
public:
    AccessNarrator(const Trace& trace, const Access& access)
        : trace_(trace),
          access_(access),
          array_(trace.arrays[access.array]),
          offsets_(offsetsOf(trace, access)),
          lanes_(emulator::countLanes(access.lanes)),
          addresses_(lanesByAddress(offsets_, access.lanes).size()),
          subject_(fmt::format("{} lanes {}", lanes_, verbOf(access.kind, true))),
          noun_(access.kind == AccessKind::Store ? "store" : "load") {}

    Narration tell() const {
        if (access_.kind == AccessKind::Texture) return texture();
        if (array_.space == ptx::Space::Local) return local();
        if (lanes_ == 1) return single();
        if (access_.kind == AccessKind::Atomic) return atomic();
        if (array_.space == ptx::Space::Shared) return shared();
        return array_.space == ptx::Space::Global ? global() : constant();
    }

private:
    std::string firstElement() const {
        return array_.info.describeElement(
            static_cast<std::int64_t>(offsets_[emulator::firstLane(access_.lanes)]), access_.bytes);
    }

    Narration single() const {
        const std::uint32_t lane = emulator::firstLane(access_.lanes);
        const std::string who =
            capitalised(threadName(trace_, trace_.warps[trace_.warpAt(access_.time)].thread(lane)));
        const std::string value = valueOf(trace_, access_, lane);
        const std::string what = access_.kind == AccessKind::Store
                                     ? fmt::format("writes {} to {}", value, firstElement())
                                 : access_.kind == AccessKind::Atomic
                                     ? fmt::format("atomically leaves {} in {}", value, firstElement())
                                     : fmt::format("reads {} from {}", value, firstElement());
        return {.sentence = fmt::format("{} alone {}, in {}.", who, what, spaceName(array_.space)),
                .view = View::Arrays};
    }

    Narration atomic() const {
        const std::string where =
            addresses_ == 1 ? firstElement() : fmt::format("{} elements of {}", addresses_, array_.info.name);
        if (addresses_ == lanes_)
            return {.sentence = fmt::format(
                        "{} {} atomically, so no other thread can come between a read and its write.",
                        subject_, where),
                    .view = View::Arrays};
        return {.sentence = fmt::format(
                    "{} {} atomically: lanes on the same element take turns, so no update is lost.", subject_,
                    where),
                .badge = "atomic",
                .view = View::Arrays};
    }

    Narration texture() const {
        return {.sentence =
                    fmt::format("{} {} {} through a texture, which is read-only, cached for 2D neighbours, "
                                "and handles the edges itself.",
                                counted(lanes_, "lane"), verbOf(access_.kind, lanes_ > 1), array_.info.name),
                .view = View::Arrays};
    }

    Narration local() const {
        const std::string what = addresses_ == 1 ? firstElement() : array_.info.name;
        const std::string where = array_.isVisible && trace_.module->debug
                                      ? fmt::format("its own {} in local memory", what)
                                      : "its own local memory";
        return {.sentence =
                    fmt::format("Each lane {} {}, which is private to the thread but lies in device memory.",
                                verbOf(access_.kind), where),
                .view = View::Variables};
    }

    Narration constant() const {
        if (addresses_ == 1)
            return {fmt::format("All {} {} in constant memory, so one broadcast serves them.", subject_,
                                firstElement()),
                    Tone::Good, "broadcast", View::Spaces};
        return {fmt::format("{} {} different addresses in constant memory, which serves one at a time: {} "
                            "reads instead of 1 broadcast.",
                            subject_, addresses_, addresses_),
                Tone::Slow, fmt::format("{} reads", addresses_), View::Spaces};
    }

    Narration global() const {
        const SectorPattern pattern = sectorsOf(trace_, access_);
        const std::string sectors = counted(access_.cost, "sector");
        if (addresses_ == 1)
            return {fmt::format("All {} {}, so one 32-byte sector serves the whole warp.", subject_,
                                firstElement()),
                    Tone::Good, sectors, View::Global};
        const std::string start =
            fmt::format("{} {} in {}", subject_, counted(pattern.bytesUsed, "byte"), sectors);
        if (access_.cost == access_.leastCost)
            return {fmt::format("{}, the fewest possible: this {} is coalesced.", start, noun_), Tone::Good,
                    sectors, View::Global};
        return {
            fmt::format("{} instead of {}, so {} move and {}{} of them are used.", start, access_.leastCost,
                        counted(pattern.bytesMoved(), "byte"), access_.isSlow ? "only " : "",
                        percentage(pattern.bytesUsed, pattern.bytesMoved())),
            access_.isSlow ? Tone::Slow : Tone::Plain, sectors, View::Global};
    }

    Narration shared() const {
        const BankPattern pattern = banksOf(trace_, access_);
        if (access_.cost > access_.leastCost) return conflict(pattern);
        const std::string passes = counted(pattern.passes, "pass", "passes");
        if (pattern.words == 1 && access_.kind == AccessKind::Load)
            return {
                fmt::format("All {} the same word, so one broadcast serves them in a single pass.", subject_),
                Tone::Good, "broadcast", View::Shared};
        if (pattern.words == 1)
            return {fmt::format("All {} the same word, in a single pass.", subject_), Tone::Plain, passes,
                    View::Shared};
        if (pattern.passes > 1)
            return {
                fmt::format("{} {} bytes each. The banks serve 128 bytes at a time, so {} are no conflict.",
                            subject_, access_.bytes, passes),
                Tone::Good, passes, View::Shared};
        if (addresses_ < lanes_ && access_.kind == AccessKind::Load)
            return {fmt::format("{} {} words from {} banks. Lanes on the same word share a broadcast, so one "
                                "pass is enough.",
                                subject_, pattern.words, pattern.banks),
                    Tone::Good, passes, View::Shared};
        return {fmt::format("{} {} words, each in a bank of its own, so this {} takes one pass.", subject_,
                            pattern.words, noun_),
                Tone::Good, passes, View::Shared};
    }

    Narration conflict(const BankPattern& pattern) const {
        const std::string banks =
            pattern.banks == 1 ? "one and the same bank" : fmt::format("only {} banks", pattern.banks);
        const std::string cause =
            pattern.banks < std::min(pattern.words, bankCount)
                ? fmt::format("{} words {} {}", pattern.words, access_.writes() ? "to" : "from", banks)
                : fmt::format("{} words, unevenly spread over the banks", pattern.words);
        const std::string badge = access_.cost % access_.leastCost == 0
                                      ? fmt::format("{}-way", access_.cost / access_.leastCost)
                                      : fmt::format("{} passes", access_.cost);
        return {fmt::format("{} {}, so this {} takes {} passes instead of {}.", subject_, cause, noun_,
                            access_.cost, access_.leastCost),
                Tone::Slow, badge, View::Shared};
    }

    const Trace& trace_;
    const Access& access_;
    const Array& array_;
    Row offsets_;
    std::uint32_t lanes_;
    std::size_t addresses_;
    std::string subject_;  ///< "32 lanes read".
    std::string_view noun_;
};

}  // namespace

Narration narrateAccess(const Trace& trace, AccessId access) {
    return AccessNarrator(trace, trace.accesses[access]).tell();
}

std::optional<AccessId> featuredAccess(const Trace& trace, Span span) {
    if (const auto problem = problemIn(trace, span))
        if (const Problem& found = trace.problems[*problem]; found.finding && found.access)
            return found.access;
    std::optional<AccessId> featured;
    double most = 0;
    for (const AccessId id : trace.accessesIn(span)) {
        const Access& access = trace.accesses[id];
        const Array& array = trace.arrays[access.array];
        if (!array.isVisible) continue;
        // Among equals the first is the one that a reader meets first. Rarer kinds of access say more.
        const bool isRare = array.space == ptx::Space::Constant || access.kind >= AccessKind::Atomic;
        const double interest = array.space == ptx::Space::Local
                                    ? 0.5
                                    : 1.0 * access.cost / access.leastCost + (isRare ? 0.01 : 0);
        if (interest <= most) continue;
        most = interest;
        featured = id;
    }
    return featured;
}

}  // namespace warpglass::trace
