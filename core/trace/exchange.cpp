#include "core/trace/exchange.hpp"

#include <bit>

#include <fmt/core.h>

#include "core/ptx/names.hpp"
#include "core/trace/contents.hpp"

namespace warpglass::trace {
namespace {

using ExchangeKind = Exchange::Kind;

ExchangeKind kindOfOpcode(std::string_view opcode) {
    const auto has = [&](std::string_view part) { return opcode.find(part) != std::string_view::npos; };
    if (opcode.starts_with("shfl"))
        return has(".up")     ? ExchangeKind::Up
               : has(".down") ? ExchangeKind::Down
               : has(".bfly") ? ExchangeKind::Butterfly
                              : ExchangeKind::Index;
    if (opcode.starts_with("vote")) return has(".ballot") ? ExchangeKind::Ballot : ExchangeKind::Vote;
    return opcode.starts_with("bar") ? ExchangeKind::Sync : ExchangeKind::Other;
}

/// PTX ISA, shfl.sync: `control` packs the clamp and the segment mask.
std::uint32_t sourceOfShuffle(ExchangeKind kind, std::uint32_t lane, std::uint64_t distance,
                              std::uint64_t control) {
    const auto b = static_cast<int>(distance & 31), segment = static_cast<int>(control >> 8 & 31),
               self = static_cast<int>(lane);
    const int limit = (self & segment) | (static_cast<int>(control & 31) & ~segment);
    const int source = kind == ExchangeKind::Up          ? self - b
                       : kind == ExchangeKind::Down      ? self + b
                       : kind == ExchangeKind::Butterfly ? self ^ b
                                                         : (self & segment) | (b & ~segment);
    return (kind == ExchangeKind::Up ? source >= limit : source <= limit) ? static_cast<std::uint32_t>(source)
                                                                          : lane;
}

/// A shuffle moves bare bits. As written, the overload that was called tells their type; optimised, the
/// register that they were copied from does.
bool movesFloats(const Trace& trace, Time time) {
    const Frame* frame = &trace.frames[trace.instructions[time].frame];
    const emulator::Slot source = trace.op(time).sources[0];
    const emulator::Code& code = *frame->code;
    const auto isFloat = [&](emulator::Slot slot) {
        return slot < code.registerCount() && code.function->registers[slot].type == ptx::Type::F32;
    };
    for (const emulator::Op& op : code.ops)
        if (op.kind == emulator::OpKind::Copy && op.resultCount == 1 && op.sourceCount == 1 &&
            op.results[0] == source && isFloat(op.sources[0]))
            return true;
    for (; frame->caller && ptx::functionName(frame->code->function->name).find("shfl") != std::string::npos;
         frame = &trace.frames[*frame->caller])
        if (const auto types = ptx::parameterTypes(frame->code->function->name);
            types.size() > 1 && types[1] == "float")
            return true;
    return isFloat(source);
}

}  // namespace

std::optional<Exchange> exchangeIn(const Trace& trace, Span span) {
    Time time = span.first;
    const Time end = std::min(span.end, trace.length());
    while (time < end && trace.op(time).kind != emulator::OpKind::Collective) ++time;
    if (time >= end || trace.instructions[time].lanes == 0) return std::nullopt;

    const Instruction& instruction = trace.instructions[time];
    const emulator::Op& op = trace.op(time);
    Exchange exchange{.kind = kindOfOpcode(trace.ptxInstruction(time)->opcode), .lanes = instruction.lanes};
    if (op.resultCount == 0 || op.sourceCount == 0) return exchange;
    const auto source = [&](std::size_t index) {
        return registerAt(trace, instruction.frame, op.sources[index], time).values;
    };
    const Row offered = source(0);
    const RegisterState result = registerAt(trace, instruction.frame, op.results[0], span.end);
    const bool isFloat = exchange.isShuffle() && movesFloats(trace, time);
    const auto show = [&](std::uint64_t bits) {
        const auto word = static_cast<std::uint32_t>(bits);
        return isFloat ? fmt::format("{:.4g}", std::bit_cast<float>(word))
                       : std::to_string(static_cast<std::int32_t>(word));
    };
    const Row distances = exchange.isShuffle() ? source(1) : Row{},
              controls = exchange.isShuffle() ? source(2) : Row{};
    emulator::forEachLane(exchange.lanes, [&](std::uint32_t lane) {
        exchange.from[lane] = exchange.isShuffle()
                                  ? sourceOfShuffle(exchange.kind, lane, distances[lane], controls[lane])
                                  : lane;
        exchange.offered[lane] = show(offered[lane] ^ (op.negatedSources & 1));
        if (!emulator::hasLane(result.assigned, lane) || result.times[lane] < time) return;
        exchange.received[lane] = exchange.kind == ExchangeKind::Ballot
                                      ? fmt::format("{:#010x}", result.values[lane])
                                      : show(result.values[lane]);
    });
    return exchange;
}

}  // namespace warpglass::trace
