#include "core/emulator/attribution.hpp"

#include <algorithm>
#include <map>

#include "core/emulator/program.hpp"
#include "core/ptx/names.hpp"

namespace warpglass::emulator {
namespace {

constexpr int deepestInlining = 256;

/// Follows a location outwards through the toolkit's inlined functions, until it reaches the user's code.
Attribution attribute(std::uint32_t innermost, const ptx::Module& module, Program& program,
                      const std::map<int, ptx::FileKind>& kinds) {
    Attribution attribution;
    int depth = 0;
    for (std::optional<std::uint32_t> at = innermost; at && !attribution.ownLine && depth++ < deepestInlining;
         at = module.locations[*at].inlinedAt) {
        const ptx::Location& location = module.locations[*at];
        const auto kind = kinds.find(location.file);
        if (location.line == 0 || kind == kinds.end()) continue;
        if (!attribution.inLibrary && kind->second != ptx::FileKind::Intrinsics)
            attribution.inLibrary = kind->second == ptx::FileKind::Library;
        attribution.ownLine = kind->second == ptx::FileKind::User;
        attribution.direct = attribution.ownLine && *at == innermost;
        if (attribution.ownLine || !location.inlinedAt)
            attribution.line = program.intern(module.files.at(location.file), location.line);
    }
    return attribution;
}

}  // namespace

void attributeLines(Code& code, Program& program) {
    const ptx::Module& module = *code.module;
    const auto& instructions = code.function->instructions;
    std::map<int, ptx::FileKind> kinds;
    for (const auto& [number, path] : module.files) kinds[number] = ptx::kindOfFile(path);

    Attribution current;
    std::optional<std::uint32_t> currentLocation;
    for (std::size_t i = 0; i < instructions.size(); ++i) {
        const ptx::Instruction& instruction = instructions[i];
        if (instruction.location != currentLocation) {
            currentLocation = instruction.location;
            const Attribution found = attribute(*currentLocation, module, program, kinds);
            current.synthetic = true;
            if (found.line != 0) current = found;
        }
        Attribution& attribution = code.ops[i].attribution = current;
        if (attribution.line == 0) attribution.line = program.intern(module.name, instruction.ptxLine);
        if (module.files.empty()) attribution = {.line = attribution.line, .ownLine = true, .direct = true};
    }
    code.ops.back().attribution =
        instructions.empty() ? Attribution{.line = program.intern(module.name, code.function->ptxLine)}
                             : code.ops[instructions.size() - 1].attribution;
}

}  // namespace warpglass::emulator
