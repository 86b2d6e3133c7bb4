#include "kernels/launch/measured_launch.hpp"

#include "core/base/say.hpp"
#include "core/launch/noted_launch.hpp"
#include "kernels/device/owners.hpp"
#include "kernels/launch/launch_fill.hpp"

namespace warpglass::gpu {
namespace {

// A copy of 64 KiB takes hardly longer than the smallest one.
constexpr std::uint32_t threadsPerCopy = 2048;
// So many loop trips take well under a second on the slowest supported GPU.
constexpr Count mostTripsInAll = Count{1} << 32;

class MeasuredLaunch final : public NotedLaunch {
public:
    MeasuredLaunch(LaunchSetup setup, Stream stream, DeviceArray<ThreadNote> notes, SmSchedule schedule)
        : NotedLaunch(std::move(setup), Origin::Measured, threadsPerCopy),
          stream_(std::move(stream)),
          notes_(std::move(notes)),
          schedule_(std::move(schedule)) {}

    std::optional<std::int64_t> startNanoseconds(ThreadId id) const override {
        const ThreadNote* noted = note(id);
        if (noted == nullptr) return std::nullopt;
        // A block's first thread need not be the first to read the clock.
        return std::max<std::int64_t>(0, schedule_.elapsed(noted->startNanoseconds));
    }
    std::uint32_t smCount() const override { return schedule_.smCount(); }
    Placement placement(std::uint64_t block) const override { return schedule_.placement(block); }
    std::uint64_t blocksOn(std::uint32_t sm) const override { return schedule_.blocksOn(sm).size(); }
    std::uint64_t blockAt(Placement placement) const override {
        return schedule_.blocksOn(placement.sm)[placement.turn];
    }

private:
    Result<void> fetch(std::uint64_t firstBlock, std::span<ThreadNote> notes) const override {
        return download(notes, notes_.get() + firstBlock * mapping().threadsPerBlock(), stream_.get());
    }

    Stream stream_;
    DeviceArray<ThreadNote> notes_;
    SmSchedule schedule_;
};

Result<SmSchedule> run(const LaunchSetup& setup, const Mapping& mapping, ThreadNote* notes,
                       cudaStream_t stream) {
    const auto onDevice = allocateOnDevice<BlockStart>(mapping.blocks());
    if (!onDevice) return fail(onDevice.error());
    std::vector<BlockStart> starts(mapping.blocks());
    return check(launchFill(setup.config, mapping, notes, stream), say("launching the recording kernel"))
        .and_then([&] {
            return check(launchGatherStarts(mapping, notes, onDevice->get(), stream),
                         say("gathering start times"));
        })
        .and_then([&] { return download(std::span(starts), onDevice->get(), stream); })
        .map([&] { return SmSchedule(starts, setup.device.smCount); });
}

}  // namespace

std::optional<Unmeasurable> whyUnmeasurable(const LaunchRecord& model) {
    const Mapping& mapping = model.mapping();
    if (mapping.threads() > mostMeasuredThreads) return Unmeasurable::TooManyThreads;
    if (!fitsThreadNotes(mapping, UINT16_MAX) ||
        (mapping.indexing() == Indexing::GridStride && mapping.elements() > mostTripsInAll))
        return Unmeasurable::TooMuchData;
    // Up to the default of 32, registers limit no SM.
    if (model.setup().resources.registersPerThread > KernelResources{}.registersPerThread)
        return Unmeasurable::OtherRegisters;
    return std::nullopt;
}

Result<std::shared_ptr<const LaunchRecord>> measureLaunch(LaunchSetup setup) {
    const Mapping mapping(setup.config.grid, setup.config.block, setup.data, setup.indexing);
    const auto registers = fillRegisters(setup.indexing);
    if (!registers) return fail(registers.error());
    setup.resources.registersPerThread = *registers;
    auto stream = makeStream();
    if (!stream) return fail(stream.error());
    auto notes = allocateOnDevice<ThreadNote>(static_cast<std::size_t>(mapping.threads()));
    if (!notes) return fail(notes.error());
    auto schedule = run(setup, mapping, notes->get(), stream->get());
    if (!schedule) return fail(schedule.error());
    return std::make_shared<MeasuredLaunch>(std::move(setup), std::move(*stream), std::move(*notes),
                                            std::move(*schedule));
}

}  // namespace warpglass::gpu
