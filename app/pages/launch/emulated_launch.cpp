#include "app/pages/launch/emulated_launch.hpp"

#include <cstring>
#include <numeric>

#include "core/base/say.hpp"
#include "core/emulator/launch.hpp"
#include "core/launch/noted_launch.hpp"
#include "core/ptx/names.hpp"
#include "core/ptx/parser.hpp"
#include "widgets/launch/formulas.hpp"

namespace warpglass {
namespace {

// The blocks in sight are run while a frame is painted, so their loops must be short.
constexpr std::uint16_t mostEmulatedTrips = 64;
constexpr std::uint32_t threadsPerRun = 64;

/// The recording kernels, loaded once, with room for the notes of one run. Only the GUI thread uses it.
struct NoteTaker {
    emulator::DeviceMemory memory;
    std::unique_ptr<emulator::Program> program;
    emulator::Allocation* notes = nullptr;

    NoteTaker() {
        auto module = ptx::parse(
            findEmbeddedPtx(recordingKernels(), "fill.cu", BuildMode::Optimised).value_or(""), "fill.ptx");
        if (!module) return;
        auto loaded =
            emulator::Program::load({std::make_shared<const ptx::Module>(std::move(*module))}, memory);
        if (!loaded) return;
        program = std::move(*loaded);
        const std::uint64_t bytes = defaultProfile().maxThreadsPerBlock * sizeof(ThreadNote);
        notes = memory.allocate(emulator::AllocationKind::Buffer, {"notes", bytes}).value_or(nullptr);
    }
};

class EmulatedLaunch final : public NotedLaunch {
public:
    EmulatedLaunch(const LaunchSetup& setup, NoteTaker& taker, const ptx::Function& kernel)
        : NotedLaunch(setup, Origin::Counted, threadsPerRun), taker_(taker), kernel_(kernel) {}

private:
    Result<void> fetch(std::uint64_t firstBlock, std::span<ThreadNote> notes) const override {
        emulator::LaunchRequest request{&kernel_, {mapping().grid(), mapping().block()}};
        request.arguments = {
            emulator::argumentFrom(std::array<std::uint64_t, 2>{taker_.notes->base, firstBlock})};
        for (int axis = 0; axis < 3; ++axis)
            request.arguments.push_back(
                emulator::argumentFrom(static_cast<std::uint64_t>(mapping().extent(axis))));
        request.checks = false;
        request.onlyBlocks.emplace(notes.size() / mapping().threadsPerBlock());
        std::iota(request.onlyBlocks->begin(), request.onlyBlocks->end(), firstBlock);

        const auto result = emulator::launch(*taker_.program, request);
        if (!result || result->status != emulator::LaunchStatus::Finished)
            return fail(say("The recording kernel did not finish."));
        std::memcpy(notes.data(), taker_.notes->data, notes.size_bytes());
        return {};
    }

    NoteTaker& taker_;
    const ptx::Function& kernel_;
};

}  // namespace

std::shared_ptr<const LaunchRecord> emulateLaunch(const LaunchSetup& setup) {
    static NoteTaker taker;
    auto model = std::make_shared<const LaunchRecord>(setup);
    if (taker.notes == nullptr || !fitsThreadNotes(model->mapping(), mostEmulatedTrips)) return model;
    const auto kernel =
        ptx::findKernel(*taker.program->modules().front(), kernelName(setup.indexing).toStdString());
    if (!kernel) return model;
    return std::make_shared<EmulatedLaunch>(setup, taker, **kernel);
}

}  // namespace warpglass
