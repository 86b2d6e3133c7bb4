#include "core/measure/counting.hpp"

#include <cstring>

#include "core/analysis/analyse.hpp"
#include "core/base/say.hpp"
#include "core/ptx/names.hpp"
#include "core/ptx/parser.hpp"

namespace warpglass::measure {
namespace {

class EmulatedRig final : public Rig {
public:
    explicit EmulatedRig(emulator::Program& program) : program_(program) {}

    bool isEmulated() const override { return true; }
    bool offers(std::string_view kernel) override { return find(kernel).has_value(); }
    void releaseAll() override {}
    void clear(Buffer buffer) override { writeBytes(buffer, std::vector<std::byte>(buffer.bytes).data()); }
    void launch(const KernelCall& call) override { run(call, true); }
    void measureOnHost(const Case& /*what*/, const std::function<void()>& work) override { work(); }

    void measure(const Case& what, const std::vector<KernelCall>& calls) override {
        Tally tally{what};
        for (const KernelCall& call : calls) {
            const analysis::LaunchCounters counted = run(call, false);
            tally.warps += counted.warps;
            tally.counters += counted.total;
        }
        tallies.push_back(std::move(tally));
    }

    std::vector<Tally> tallies;

private:
    Result<const ptx::Function*> find(std::string_view kernel) const {
        for (const auto& module : program_.modules())
            if (const auto found = ptx::findKernel(*module, kernel)) return found;
        return fail(say("There is no kernel {}.", kernel));
    }

    analysis::LaunchCounters run(const KernelCall& call, bool checks) {
        if (failed()) return {};
        const auto done = find(call.kernel).and_then([&](const ptx::Function* kernel) {
            return analysis::analyseLaunch(program_, {.kernel = kernel,
                                                      .config = {call.grid, call.block},
                                                      .arguments = call.arguments,
                                                      .checks = checks});
        });
        if (!done)
            note(fail(done.error()));
        else if (done->result.unsupported)
            note(fail(*done->result.unsupported));
        else if (!done->result.findings.all().empty())
            note(fail(done->result.findings.all().front().message));
        return done ? done->counters : analysis::LaunchCounters{};
    }

    std::uint64_t allocateBytes(std::size_t bytes) override {
        const auto made = program_.memory().allocate(emulator::AllocationKind::Buffer, {.bytes = bytes});
        if (!made) note(fail(made.error()));
        return made ? (*made)->base : 0;
    }

    void writeBytes(Buffer to, const void* from) override {
        if (failed()) return;
        const emulator::Allocation* allocation = program_.memory().find(to.address, to.bytes);
        std::memcpy(allocation->data, from, to.bytes);
        allocation->markWritten(0, to.bytes);
    }

    void fetchBytes(void* to, Buffer from) override {
        if (!failed()) std::memcpy(to, program_.memory().find(from.address, from.bytes)->data, from.bytes);
    }

    emulator::Program& program_;
};

}  // namespace

Result<std::vector<Tally>> countWorkload(Workload workload, std::span<const std::string_view> ptxFiles) {
    emulator::Program::Modules modules;
    for (const std::string_view text : ptxFiles) {
        auto module = ptx::parse(text, "experiment.ptx");
        if (!module) return fail(module.error());
        modules.push_back(std::make_shared<const ptx::Module>(std::move(*module)));
    }
    emulator::DeviceMemory memory;
    const auto program = emulator::Program::load(std::move(modules), memory);
    if (!program) return fail(program.error());
    EmulatedRig rig(**program);
    workload(rig);
    if (rig.failed()) return fail(rig.failure());
    return std::move(rig.tallies);
}

}  // namespace warpglass::measure
