#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>

#include "core/emulator/code.hpp"
#include "core/emulator/frame_layout.hpp"

namespace warpglass::emulator {

class Program;

/// Decodes all of `code.function`. An instruction that is not supported becomes one that stops the launch.
void decodeFunction(Code& code, Program& program);

/// Turns one instruction into an Op. An instruction family takes the modifiers that it understands, and
/// declares the operands; a modifier that nobody took refuses the instruction, so none is ever ignored.
class Decoder {
public:
    Decoder(Code& target, Program& owner);

    Op decode(const ptx::Instruction& instruction);
    [[noreturn]] void refuse(std::string why) const;

    Code& code;
    Program& program;
    const FrameLayout layout;
    Op op;

    /// "ld" for "ld.global.f32".
    std::string_view name() const { return name_; }
    bool take(std::string_view modifier);
    /// The first modifier that has not been taken; empty if there is none.
    std::string_view takeNext();
    /// Which of `choices` the instruction has.
    std::optional<std::uint32_t> takeOneOf(std::initializer_list<std::string_view> choices);
    std::uint32_t needOneOf(std::initializer_list<std::string_view> choices);
    void ignore(std::initializer_list<std::string_view> modifiers);
    void ignoreStartingWith(std::string_view prefix);
    ptx::Space takeSpace();
    /// The first type that has not been taken.
    ptx::Type peekType() const;
    ptx::Type takeType();
    /// Takes the rounding mode, .ftz, .sat, .relu and .NaN. Says whether there was any but .rn.
    bool takeModifiers();

    std::size_t operandCount() const { return instruction_->operands.size(); }
    void needOperands(std::size_t count) const;
    const ptx::Operand& operand(std::size_t index) const;
    /// The items of a vector or a pair, or else the operand itself.
    std::span<const ptx::Operand> elements(std::size_t index) const;

    void addResult(const ptx::Operand& operand);
    void addSource(const ptx::Operand& operand, ptx::Type type);
    void addConstantSource(std::uint64_t value);
    /// Makes "[a + 8]" the first source.
    void addAddress(const ptx::Operand& operand);
    /// The usual form: one result, then sources of these types.
    void compute(OpKind kind, Handler run, std::initializer_list<ptx::Type> sources);

private:
    Slot constant(std::uint64_t value);
    std::uint64_t valueOf(const ptx::Operand& operand, ptx::Type type) const;
    void decodeGuard();

    const ptx::Instruction* instruction_ = nullptr;
    std::string_view name_;
    std::vector<std::string_view> modifiers_;
    std::unordered_map<std::uint64_t, Slot> constants_;
};

}  // namespace warpglass::emulator
