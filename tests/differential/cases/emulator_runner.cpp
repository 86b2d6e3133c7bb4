#include <algorithm>
#include <cstring>

#include "core/analysis/analyse.hpp"
#include "core/ptx/parser.hpp"
#include "tests/differential/cases/runners.hpp"

namespace warpglass::differential {
namespace {

emulator::Allocation& placeWords(emulator::DeviceMemory& memory, const char* name, const Words& words) {
    const std::size_t bytes = words.size() * sizeof(words[0]);
    emulator::Allocation& placed =
        *memory.allocate(emulator::AllocationKind::Buffer, {.name = name, .bytes = bytes}).value();
    std::memcpy(placed.data, words.data(), bytes);
    placed.markWritten(0, bytes);
    return placed;
}

Result<Words> emulateCase(emulator::Program& program, const Case& run) {
    emulator::DeviceMemory& memory = program.memory();
    Words output(run.outputWords);
    const emulator::Allocation &in = placeWords(memory, "in", run.input),
                               &out = placeWords(memory, "out", output);
    Result<std::uint64_t> handle = 0;
    if (auto texture = run.texture) {
        texture->texels = placeWords(memory, "texels", run.texels).base;
        texture->height = std::max(texture->height, 1U);
        texture->pitchBytes = texture->width * texture->texelBytes();
        handle = memory.createTexture(*texture);
    }
    if (!handle) return fail(handle.error());

    const auto& functions = program.modules().front()->functions;
    const auto analysed = analysis::analyseLaunch(
        program, {.kernel = &*std::ranges::find(functions, run.kernel, &ptx::Function::name),
                  .config = run.config,
                  .arguments = {emulator::argumentFrom(in.base), emulator::argumentFrom(out.base),
                                emulator::argumentFrom(*handle)}});
    if (!analysed) return fail(analysed.error());
    const emulator::LaunchResult& result = analysed->result;
    if (result.unsupported) return fail(*result.unsupported);
    for (const emulator::Finding& finding : result.findings.all())
        return fail(Error{.cause = finding.message, .file = finding.where.file, .line = finding.where.line});
    if (result.status != emulator::LaunchStatus::Finished)
        return fail("The launch failed: " + result.cudaError);
    std::memcpy(output.data(), out.data, out.info.bytes);
    return output;
}

}  // namespace

Outputs runOnEmulator(const Suite& suite) {
    emulator::DeviceMemory memory;
    const auto program = ptx::parse(suite.ptx, "suite.ptx").and_then([&](ptx::Module&& module) {
        return emulator::Program::load({std::make_shared<const ptx::Module>(std::move(module))}, memory);
    });
    Outputs outputs;
    for (const Case& run : suite.cases)
        outputs.push_back(program ? emulateCase(**program, run) : fail(program.error()));
    return outputs;
}

}  // namespace warpglass::differential
