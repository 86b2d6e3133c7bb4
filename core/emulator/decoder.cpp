#include "core/emulator/decoder.hpp"

#include <algorithm>

#include "core/base/say.hpp"
#include "core/emulator/attribution.hpp"
#include "core/emulator/branch_watches.hpp"
#include "core/emulator/instructions/families.hpp"
#include "core/emulator/machine.hpp"
#include "core/emulator/reconvergence.hpp"
#include "core/emulator/register_use.hpp"
#include "core/emulator/step.hpp"
#include "core/ptx/declarations.hpp"
#include "core/ptx/names.hpp"

namespace warpglass::emulator {
namespace {

using OperandKind = ptx::Operand::Kind;

struct Refusal {
    std::string why;
};

void stopAtRefusal(Step& step) {
    step.machine.stopUnsupported(step.site(), step.frame().code->refusals[step.op->target]);
}

Op refusedOp(Code& code, std::string message) {
    code.refusals.push_back(std::move(message));
    return {.run = stopAtRefusal, .target = static_cast<std::uint32_t>(code.refusals.size() - 1)};
}

/// Roughly in proportion to the time it takes here, so that a budget of work lasts about as long in any loop.
std::uint8_t extraWorkOf(const Op& op, std::string_view opcode) {
    constexpr std::string_view quick[] = {"add", "and", "cvta", "fma",  "mad", "mov", "mul", "neg",
                                          "not", "or",  "selp", "setp", "shl", "shr", "sub", "xor"};
    if (op.kind == OpKind::Texture || opcode == "mmatile") return 255;
    if (op.kind == OpKind::Atomic || op.ordering != Ordering::Plain) return 64;
    if (op.kind > OpKind::Arithmetic) return 0;
    if (ptx::isHalf(op.type) || ptx::isHalf(op.sourceType)) return 64;
    if (op.inner == nullptr && op.modifiers.rounding == Rounding::Nearest &&
        std::ranges::find(quick, opcode) != std::end(quick))
        return 0;
    return op.kind == OpKind::Arithmetic ? 16 : 0;
}

}  // namespace

void decodeFunction(Code& code, Program& program) {
    Decoder decoder(code, program);
    for (const ptx::Instruction& instruction : code.function->instructions)
        code.ops.push_back(decoder.decode(instruction));
    code.ops.push_back({.kind = OpKind::Return});
    if (!decoder.layout.fits())
        code.ops.front() =
            refusedOp(code, say("{} needs more than the 512 KiB of local memory that a thread can have.",
                                ptx::functionName(code.function->name)));
    for (Op& op : code.ops) {
        std::fill(op.sources.begin() + op.sourceCount, op.sources.end(), Slot{code.registerCount()});
        std::fill(op.results.begin() + op.resultCount, op.results.end(), Slot{code.registerCount()});
        op.extension = Extension(op.type);
        op.sourceExtension = Extension(op.sourceType);
    }
    attributeLines(code, program);
    const FlowGraph graph = buildFlowGraph(code);
    findJoins(code, graph);
    watchBranches(code, graph, program);
    findUnassignedRegisters(code, graph);
    findResultUses(code);
}

Decoder::Decoder(Code& target, Program& owner) : code(target), program(owner), layout(target, owner) {
    code.constants.push_back(0);  // Not a constant: results that nobody wants are written to this slot.
}

Op Decoder::decode(const ptx::Instruction& instruction) {
    instruction_ = &instruction;
    op = {};
    modifiers_.clear();
    std::string_view rest = instruction.opcode;
    for (std::size_t dot = rest.rfind('.'); dot != std::string_view::npos; dot = rest.rfind('.')) {
        modifiers_.push_back(rest.substr(dot + 1));
        rest = rest.substr(0, dot);
    }
    std::ranges::reverse(modifiers_);
    name_ = rest;
    try {
        decodeGuard();
        decodeInstruction(*this);
        op.extraWork = extraWorkOf(op, name());
        if (!modifiers_.empty()) refuse(say("the modifier .{} is not supported", modifiers_.front()));
        return op;
    } catch (const Refusal& refusal) {
        Op refused = refusedOp(code, say("The emulator cannot run {}: {}.", instruction.opcode, refusal.why));
        refused.guard = op.guard;
        refused.guardNegated = op.guardNegated;
        return refused;
    }
}

void Decoder::decodeGuard() {
    if (!instruction_->guard) return;
    if (instruction_->guard->kind != OperandKind::Register)
        refuse(say("its guard is not a declared register"));
    op.guard = Slot{instruction_->guard->index};
    op.guardNegated = instruction_->guard->negated;
}

void Decoder::refuse(std::string why) const {
    throw Refusal{std::move(why)};
}

std::string_view Decoder::takeNext() {
    const std::string_view first = modifiers_.empty() ? std::string_view() : modifiers_.front();
    if (!modifiers_.empty()) modifiers_.erase(modifiers_.begin());
    return first;
}

bool Decoder::take(std::string_view modifier) {
    return std::erase(modifiers_, modifier) != 0;
}

std::optional<std::uint32_t> Decoder::takeOneOf(std::initializer_list<std::string_view> choices) {
    for (std::uint32_t i = 0; i < choices.size(); ++i)
        if (take(choices.begin()[i])) return i;
    return std::nullopt;
}

std::uint32_t Decoder::needOneOf(std::initializer_list<std::string_view> choices) {
    const auto choice = takeOneOf(choices);
    if (!choice) refuse(say("this form of it is not supported"));
    return *choice;
}

void Decoder::ignore(std::initializer_list<std::string_view> modifiers) {
    for (const std::string_view modifier : modifiers) take(modifier);
}

void Decoder::ignoreStartingWith(std::string_view prefix) {
    std::erase_if(modifiers_, [prefix](std::string_view modifier) { return modifier.starts_with(prefix); });
}

ptx::Space Decoder::takeSpace() {
    for (const std::string_view modifier : modifiers_) {
        if (const auto space = ptx::spaceNamed(modifier)) {
            take(modifier);
            return *space;
        }
    }
    return ptx::Space::Generic;
}

ptx::Type Decoder::peekType() const {
    for (const std::string_view modifier : modifiers_)
        if (const auto type = ptx::typeNamed(modifier); type && *type != ptx::Type::B128) return *type;
    refuse(say("its type is not supported"));
}

ptx::Type Decoder::takeType() {
    const ptx::Type type = peekType();
    modifiers_.erase(std::ranges::find_if(
        modifiers_, [type](std::string_view each) { return ptx::typeNamed(each) == type; }));
    return type;
}

bool Decoder::takeModifiers() {
    Modifiers& found = op.modifiers;
    found = {.rounding = static_cast<Rounding>(takeOneOf({"rn", "rz", "rm", "rp"}).value_or(0)),
             .flushSubnormals = take("ftz"),
             .saturate = take("sat"),
             .relu = take("relu"),
             .keepNan = take("NaN")};
    return found.rounding != Rounding::Nearest || found.flushSubnormals || found.saturate || found.relu ||
           found.keepNan;
}

void Decoder::needOperands(std::size_t count) const {
    if (operandCount() != count)
        refuse(say("it has {} operands, and only {} are supported", operandCount(), count));
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
    if (index >= operandCount()) refuse(say("it has too few operands"));
    return instruction_->operands[index];
}

std::span<const ptx::Operand> Decoder::elements(std::size_t index) const {
    const ptx::Operand& whole = operand(index);
    if (whole.kind != OperandKind::Vector && whole.kind != OperandKind::Pair) return {&whole, 1};
    if (whole.items.empty()) refuse(say("one of its vectors is empty"));
    return whole.items;
}

void Decoder::addResult(const ptx::Operand& operand) {
    if (op.resultCount == op.results.size()) refuse(say("it has too many results"));
    if (operand.kind != OperandKind::Register && operand.kind != OperandKind::Sink)
        refuse(say("its result is not a declared register"));
    op.results[op.resultCount++] =
        Slot{operand.kind == OperandKind::Sink ? code.registerCount() : operand.index};
}

Slot Decoder::constant(std::uint64_t value) {
    const auto [known, added] = constants_.try_emplace(value, Slot{code.slotCount()});
    if (added) code.constants.push_back(value);
    return known->second;
}

std::uint64_t Decoder::valueOf(const ptx::Operand& operand, ptx::Type type) const {
    switch (operand.kind) {
        case OperandKind::Integer:
            return type == ptx::Type::Pred ? operand.bits != 0
                                           : ptx::bitsAs({ptx::Number::Kind::Integer, operand.bits}, type);
        case OperandKind::Float32: return ptx::bitsAs({ptx::Number::Kind::Float32, operand.bits}, type);
        case OperandKind::Float64: return ptx::bitsAs({ptx::Number::Kind::Float64, operand.bits}, type);
        case OperandKind::ModuleVariable: {
            const ptx::Variable& variable = code.module->variables[operand.index];
            const auto address = program.addressOf(*code.module, operand.index);
            if (!address)
                refuse(say("{} is defined in no file that was given", ptx::variableName(variable.name)));
            const bool offsetInWindow = variable.space == ptx::Space::Shared &&
                                        !(op.kind >= OpKind::Load && op.space == ptx::Space::Generic);
            return *address - (offsetInWindow ? sharedWindow.base : Address{}) + operand.bits;
        }
        case OperandKind::FrameVariable: {
            const auto& parameters = code.function->parameters;
            const auto position = std::ranges::find(parameters, operand.index);
            if (!code.function->isKernel || position == parameters.end())
                refuse(say("a local address is only supported in mov"));
            return parameterWindow.middleOf(static_cast<std::uint64_t>(position - parameters.begin())) +
                   operand.bits;
        }
        case OperandKind::Name:
            if (const auto function = program.findFunction(*code.module, operand.name))
                return functionWindow.middleOf(*function);
            refuse(say("{} is not declared, or not supported", ptx::demangle(operand.name)));
        default: refuse(say("one of its operands has a form that is not supported"));
    }
}

void Decoder::addSource(const ptx::Operand& operand, ptx::Type type) {
    if (op.sourceCount == op.sources.size()) refuse(say("it has too many operands"));
    if (operand.kind == OperandKind::Register && operand.bits != 0)
        refuse(say("a register cannot take an offset here"));
    if (operand.negated) op.negatedSources |= static_cast<std::uint8_t>(1U << op.sourceCount);
    op.sourceBits[op.sourceCount] =
        static_cast<std::uint8_t>(type == ptx::Type::Pred ? 1 : 8 * ptx::sizeOf(type));
    op.sources[op.sourceCount++] =
        operand.kind == OperandKind::Register ? Slot{operand.index} : constant(valueOf(operand, type));
}

void Decoder::addConstantSource(std::uint64_t value) {
    addSource({.kind = OperandKind::Integer, .bits = value}, ptx::Type::B64);
}

void Decoder::addAddress(const ptx::Operand& operand) {
    if (operand.kind != OperandKind::Address || operand.items.size() != 1)
        refuse(say("it needs an address in brackets"));
    const ptx::Operand& base = operand.items[0];
    op.offset = operand.bits;
    if (const auto place = layout.placeOf(base, operand.bits)) {
        op.object = place->object;
        op.offset = place->offset;
        addConstantSource(0);
    } else {
        addSource(base, op.space == ptx::Space::Shared ? ptx::Type::B32 : ptx::Type::B64);
    }
}

void Decoder::compute(OpKind kind, Handler run, std::initializer_list<ptx::Type> sources) {
    needOperands(sources.size() + 1);
    op.kind = kind;
    op.run = run;
    if (kind == OpKind::Arithmetic && op.operations == 0) op.operations = 1;
    addResult(operand(0));
    for (std::size_t i = 0; i < sources.size(); ++i) addSource(operand(i + 1), sources.begin()[i]);
}

}  // namespace warpglass::emulator
