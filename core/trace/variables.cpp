#include "core/trace/variables.hpp"

#include <algorithm>
#include <cstring>

#include "core/ptx/names.hpp"
#include "core/trace/contents.hpp"

namespace warpglass::trace {
namespace {

using PlaceKind = ptx::VariableLocation::Kind;

constexpr std::size_t mostRegistersShown = 24;

Contents definedBytes(const void* bytes, std::size_t count) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    return {{first, first + count}, std::vector<std::uint8_t>(count, emulator::holdsValue)};
}

Contents asContents(const RegisterState& state) {
    Contents contents = definedBytes(state.values.data(), sizeof state.values);
    emulator::forEachLane(~state.assigned | state.undefined, [&](std::uint32_t lane) {
        std::fill_n(contents.data.data() + 8 * lane, 8, 0);
        std::fill_n(contents.written.data() + 8 * lane, 8, emulator::neverWritten);
    });
    return contents;
}

/// Every assignment goes to a register of its own. DWARF says which one counts by the order of the code,
/// which is wrong for a lane that jumped over an assignment. So each lane takes the register that it wrote
/// last.
Contents latestRegister(const Trace& trace, FrameId frame, const std::vector<ptx::VariableLocation>& places,
                        Time time) {
    RegisterState latest;
    for (const ptx::VariableLocation& place : places) {
        if (place.kind != PlaceKind::Register) continue;
        const RegisterState state = registerAt(trace, frame, emulator::Slot{place.index}, time);
        emulator::forEachLane(state.assigned, [&](std::uint32_t lane) {
            const LaneMask bit = emulator::laneBit(lane);
            if ((latest.assigned & bit) != 0 && latest.times[lane] > state.times[lane]) return;
            latest.values[lane] = state.values[lane];
            latest.times[lane] = state.times[lane];
            latest.assigned |= bit;
            latest.undefined = (latest.undefined & ~bit) | (state.undefined & bit);
        });
    }
    return asContents(latest);
}

class VariableReader {
public:
    VariableReader(const Trace& trace, Viewpoint viewpoint, Span span, std::uint64_t mostBytes)
        : trace_(trace), viewpoint_(viewpoint), span_(span), mostBytes_(mostBytes) {}

    std::optional<Variable> read(const ptx::SourceVariable& source) const {
        Variable variable{.name = source.name, .type = source.type, .line = source.line};
        if (source.places.empty() || source.name.empty() || source.type == 0) return std::nullopt;
        const auto here = std::ranges::find_if(source.places, [&](const ptx::VariableLocation& place) {
            return place.range.contains(viewpoint_.pc);
        });
        const ptx::VariableLocation& place = here != source.places.end() ? *here : source.places.back();
        switch (place.kind) {
            case PlaceKind::Register:
                variable.laneStride = 8;
                variable.before = latestRegister(trace_, viewpoint_.frame, source.places, span_.first);
                variable.after = latestRegister(trace_, viewpoint_.frame, source.places, span_.end);
                return bytesOf(variable) <= 8 ? std::optional(variable) : std::nullopt;
            case PlaceKind::Constant:
                variable.before = variable.after = definedBytes(&place.offset, sizeof place.offset);
                return variable;
            case PlaceKind::ModuleVariable:
                if (const auto base = trace_.variableAddresses[place.index])
                    return inMemory(variable, trace_.module->variables[place.index].space, *base,
                                    place.offset);
                break;
            case PlaceKind::FrameVariable:
                if (const auto base = addressInFrame(frame(), place))
                    return inMemory(variable, ptx::Space::Local, *base, 0);
                return asArgument(variable, place);
            case PlaceKind::BehindRegister: break;
        }
        return std::nullopt;
    }

private:
    const Frame& frame() const { return trace_.frames[viewpoint_.frame]; }
    std::uint64_t bytesOf(const Variable& variable) const {
        return trace_.debugInfo.types[variable.type].bytes;
    }

    Variable inMemory(Variable variable, ptx::Space space, Address base, std::uint64_t offset) const {
        const Window window{offset, std::min(bytesOf(variable), mostBytes_)};
        variable.space = space;
        variable.laneStride = space == ptx::Space::Local ? window.bytes : 0;
        variable.array = trace_.findArray(viewpoint_.frame, base);
        if (!variable.array) return variable;
        variable.before = contentsAt(trace_, *variable.array, window, span_.first);
        variable.after = contentsAt(trace_, *variable.array, window, span_.end);
        return variable;
    }

    std::optional<Variable> asArgument(Variable variable, const ptx::VariableLocation& place) const {
        const std::vector<std::uint32_t>& parameters = frame().code->function->parameters;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(parameters, place.index) - parameters.begin());
        if (frame().caller || index >= trace_.arguments.size() || place.offset != 0) return std::nullopt;
        variable.space = ptx::Space::Param;
        variable.before = variable.after =
            definedBytes(trace_.arguments[index].data(), trace_.arguments[index].size());
        return variable;
    }

    const Trace& trace_;
    Viewpoint viewpoint_;
    Span span_;
    std::uint64_t mostBytes_;
};

/// The scopes around the viewpoint, within the innermost function: inlining puts several in one frame.
std::vector<std::uint32_t> scopesAround(const Trace& trace, Viewpoint viewpoint) {
    const emulator::Code& code = *trace.frames[viewpoint.frame].code;
    const std::vector<ptx::Scope>& scopes = functionInfo(trace, code).scopes;
    // The braces of the function's body end just before its return.
    const bool isReturn = code.ops[viewpoint.pc].kind == emulator::OpKind::Return;
    std::vector<std::uint32_t> around{0};
    for (std::uint32_t index = 1; index < scopes.size(); ++index) {
        const ptx::Scope& scope = scopes[index];
        const bool isBody = index == 1 && scope.inlinedFunction.empty();
        if (!scope.contains(viewpoint.pc) && !(isBody && isReturn)) continue;
        if (!scope.inlinedFunction.empty()) around.clear();
        around.push_back(index);
    }
    return around;
}

Variable registerAsVariable(const Trace& trace, FrameId frame, emulator::Slot slot, Span span) {
    const ptx::Register& reg = trace.frames[frame].code->function->registers[slot];
    return {.name = reg.name,
            .type = trace.registerTypes[static_cast<std::size_t>(reg.type)],
            .laneStride = 8,
            .before = asContents(registerAt(trace, frame, slot, span.first)),
            .after = asContents(registerAt(trace, frame, slot, span.end))};
}

}  // namespace

Viewpoint viewpointAt(const Trace& trace, Time time) {
    Viewpoint viewpoint{trace.instructions[time].frame, trace.instructions[time].pc};
    for (const Frame* frame = &trace.frames[viewpoint.frame];
         frame->caller && !frame->code->ops[viewpoint.pc].attribution.ownLine;
         frame = &trace.frames[viewpoint.frame])
        viewpoint = {*frame->caller, frame->callPc};
    return viewpoint;
}

std::optional<Viewpoint> viewpointOf(const Trace& trace, WarpId warp, Span span) {
    if (trace.runsCode(span) && trace.warpAt(span.first) == warp)
        return viewpointAt(trace, trace.anchorOf(span));
    const std::vector<std::uint32_t>& steps = trace.warps[warp].lineSteps;
    if (steps.empty()) return std::nullopt;
    const auto next = std::ranges::lower_bound(
        steps, span.end, {}, [&](std::uint32_t step) { return trace.lineSteps[step].span.first; });
    return viewpointAt(trace, next == steps.begin() ? trace.lineSteps[*next].span.first
                                                    : trace.lineSteps[*std::prev(next)].anchor);
}

LaneMask Variable::changed(std::uint64_t offset, std::uint64_t bytes) const {
    return emulator::lanesWhere([&](std::uint32_t lane) {
        const std::uint64_t at = lane * laneStride + offset;
        const std::uint64_t end = std::min<std::uint64_t>(
            {at + bytes, laneStride != 0 ? (lane + 1) * laneStride : UINT64_MAX, after.data.size()});
        return at < end && (std::memcmp(&before.data[at], &after.data[at], end - at) != 0 ||
                            std::memcmp(&before.written[at], &after.written[at], end - at) != 0);
    });
}

std::vector<Variable> variablesAt(const Trace& trace, Viewpoint viewpoint, Span span,
                                  std::uint64_t mostBytes) {
    const emulator::Code& code = *trace.frames[viewpoint.frame].code;
    const std::vector<std::uint32_t> scopes = scopesAround(trace, viewpoint);
    const int line = trace.lines[code.ops[viewpoint.pc].attribution.line].line;
    const VariableReader reader(trace, viewpoint, span, mostBytes);
    std::vector<Variable> variables;
    // An inner scope comes later, and hides an outer variable of the same name.
    for (const std::uint32_t scope : scopes) {
        for (const ptx::SourceVariable& source : functionInfo(trace, code).variables) {
            if (source.scope != scope || (!source.isParameter && source.line > line)) continue;
            std::optional<Variable> variable = reader.read(source);
            if (!variable) continue;
            std::erase_if(variables, [&](const Variable& outer) { return outer.name == source.name; });
            variables.push_back(std::move(*variable));
        }
    }
    std::ranges::stable_sort(variables, {}, &Variable::line);
    return variables;
}

std::vector<Variable> variablesBefore(const Trace& trace, Time time, std::uint64_t mostBytes) {
    std::vector<Variable> variables = variablesAt(trace, viewpointAt(trace, time), {time, time}, mostBytes);
    std::erase_if(variables, [&](const Variable& variable) {
        return variable.line == trace.lineAt(time).line &&
               std::ranges::count(variable.after.written, emulator::holdsValue) == 0;
    });
    return variables;
}

std::vector<Variable> registersOf(const Trace& trace, Span span) {
    if (!trace.runsCode(span)) return {};
    const FrameId frame = trace.instructions[trace.anchorOf(span)].frame;
    std::vector<emulator::Slot> shown;
    const auto add = [&](emulator::Slot slot) {
        if (slot < trace.frames[frame].code->registerCount() && shown.size() < mostRegistersShown &&
            std::ranges::count(shown, slot) == 0)
            shown.push_back(slot);
    };
    for (Time time = span.first; time < span.end && shown.size() < mostRegistersShown; ++time) {
        if (trace.instructions[time].frame != frame) continue;
        const emulator::Op& op = trace.op(time);
        if (span.end - span.first == 1) {
            add(op.guard);
            std::for_each_n(op.sources.begin(), op.sourceCount, add);
        }
        std::for_each_n(op.results.begin(), op.resultCount, add);
    }
    std::vector<Variable> registers;
    for (const emulator::Slot slot : shown) registers.push_back(registerAsVariable(trace, frame, slot, span));
    return registers;
}

std::string functionAt(const Trace& trace, Viewpoint viewpoint) {
    const emulator::Code& code = *trace.frames[viewpoint.frame].code;
    const std::uint32_t outermost = scopesAround(trace, viewpoint).front();
    return outermost != 0 ? functionInfo(trace, code).scopes[outermost].inlinedFunction
                          : ptx::functionName(code.function->name);
}

const ptx::FunctionInfo& functionInfo(const Trace& trace, const emulator::Code& code) {
    static const ptx::FunctionInfo none;
    return code.module == trace.module
               ? trace.debugInfo.functions[code.function - trace.module->functions.data()]
               : none;
}

std::optional<Address> addressInFrame(const Frame& frame, const ptx::VariableLocation& place) {
    if (place.kind != PlaceKind::FrameVariable) return std::nullopt;
    const std::vector<emulator::LocalObject>& objects = frame.code->objects;
    for (std::size_t index = 0; index < objects.size(); ++index)
        if (!objects[index].isParameter && objects[index].variable == place.index &&
            objects[index].variableOffset == place.offset)
            return objects[index].address(frame.firstObject + index);
    return std::nullopt;
}

}  // namespace warpglass::trace
