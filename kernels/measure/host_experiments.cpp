#include "kernels/measure/host_experiments.hpp"

#include <algorithm>
#include <numeric>

#include "core/measure/workloads.hpp"

namespace warpglass::gpu {
namespace {

using namespace measure;

constexpr int mostCopiedWords = 1 << 25;

void timeCopiesWith(GpuRig& rig, const std::string& memory, std::span<unsigned> host) {
    std::iota(host.begin(), host.end(), 1U);
    for (int words = 1 << 9; words <= mostCopiedWords; words *= 4) {
        const Array<unsigned> device = rig.allocate<unsigned>(words);
        const auto part = host.first(words);
        const double bytes = 4.0 * words;
        // An upload from pageable memory may return before it has arrived.
        rig.measureOnHost({memory + ", to the GPU", bytes, bytes}, [&] {
            rig.write(device, part.data());
            rig.wait();
        });
        std::ranges::fill(part, 0U);
        rig.measureOnHost({memory + ", to the host", bytes, bytes}, [&] { rig.fetch(part.data(), device); });
        rig.expect("a copy there and back", part, [](std::size_t i) { return static_cast<unsigned>(i + 1); });
        rig.releaseAll();
    }
}

}  // namespace

void timeFirstLaunch(GpuRig& rig) {
    constexpr int launches = 8;
    for (const bool warm : {false, true}) {
        SaxpyProblem saxpy(rig, 1 << 20);
        const KernelCall call = saxpy.call();
        if (warm) saxpy.check(call);
        for (int launch = 1; launch <= launches; ++launch) {
            rig.wait();
            const double seconds = GpuRig::secondsOf([&] {
                rig.launch(call);
                rig.wait();
            });
            rig.keep(saxpy.describe(warm ? "after a warm-up" : "cold", launch), {seconds});
        }
    }
}

void compareTimers(GpuRig& rig) {
    for (int n = 1 << 14; n <= 1 << 26; n *= 4) {
        SaxpyProblem saxpy(rig, n);
        const KernelCall call = saxpy.call();
        saxpy.check(call);
        rig.repeat(saxpy.describe(std::string(unsynchronisedClock), n), [&] {
            const double seconds = GpuRig::secondsOf([&] { rig.launch(call); });
            rig.wait();
            return seconds;
        });
        rig.measureOnHost(saxpy.describe(std::string(synchronisedClock), n), [&] {
            rig.launch(call);
            rig.wait();
        });
        rig.measure(saxpy.describe(std::string(eventClock), n), {call});
        rig.releaseAll();
    }
}

void timeCopies(GpuRig& rig) {
    std::vector<unsigned> pageable(mostCopiedWords);
    timeCopiesWith(rig, "pageable", pageable);
    rig.note(allocatePinned<unsigned>(mostCopiedWords).map([&rig](const PinnedArray<unsigned>& pinned) {
        timeCopiesWith(rig, "pinned", {pinned.get(), mostCopiedWords});
    }));
}

}  // namespace warpglass::gpu
