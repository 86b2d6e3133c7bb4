#include "core/emulator/frame_layout.hpp"

#include <algorithm>
#include <utility>

#include "core/emulator/program.hpp"
#include "core/ptx/debug_info.hpp"

namespace warpglass::emulator {
namespace {

using OperandKind = ptx::Operand::Kind;

constexpr std::uint64_t maxLocalBytes = 512 * 1024;

template <class Test>
bool mentions(const ptx::Operand& operand, Test test) {
    return test(operand) ||
           std::ranges::any_of(operand.items, [&](const ptx::Operand& item) { return mentions(item, test); });
}

}  // namespace

FrameLayout::FrameLayout(Code& code, Program& program) : code_(code) {
    const ptx::Function& function = *code.function;
    for (std::uint32_t i = 0; i < function.variables.size(); ++i)
        if (function.variables[i].name.starts_with("__local_depot")) depot_ = i;
    const auto cuts = depot_ ? findCuts() : std::nullopt;
    if (!cuts) depot_.reset();

    code.firstObjectOfVariable.assign(function.variables.size(), noIndex);
    for (std::uint32_t i = function.isKernel ? static_cast<std::uint32_t>(function.parameters.size() +
                                                                          function.results.size())
                                             : 0;
         i < function.variables.size() && fits_; ++i) {
        const ptx::Variable& variable = function.variables[i];
        code.frameBytes =
            (code.frameBytes + variable.alignment - 1) / variable.alignment * variable.alignment;
        fits_ = code.frameBytes + variable.bytes <= maxLocalBytes;
        if (!fits_) break;
        addObjects(i, depot_ == i ? *cuts : std::vector<std::uint64_t>{}, program);
        code.frameBytes += static_cast<std::uint32_t>(variable.bytes);
    }
}

bool FrameLayout::isStackPointer(const ptx::Operand& operand) const {
    if (operand.kind != OperandKind::Register) return false;
    const std::string& name = code_.function->registers[operand.index].name;
    return name == "%SP" || name == "%SPL";
}

/// Nothing if the stack pointer is used in any other way than nvcc's usual ones.
std::optional<std::vector<std::uint64_t>> FrameLayout::findCuts() const {
    const auto reachesDepot = [this](const ptx::Operand& operand) {
        return isStackPointer(operand) ||
               (operand.kind == OperandKind::FrameVariable && operand.index == depot_);
    };
    std::vector<std::uint64_t> cuts;
    for (const ptx::Instruction& instruction : code_.function->instructions) {
        const auto& operands = instruction.operands;
        if (operands.size() == 2 && isStackPointer(operands[0]) && reachesDepot(operands[1])) continue;
        if (operands.size() == 3 && instruction.opcode == "add.u64" && !reachesDepot(operands[0]) &&
            isStackPointer(operands[1]) && operands[2].kind == OperandKind::Integer) {
            cuts.push_back(operands[2].bits);
            continue;
        }
        for (const ptx::Operand& operand : operands)
            if (operand.kind != OperandKind::Address && mentions(operand, reachesDepot)) return std::nullopt;
    }
    return cuts;
}

void FrameLayout::addObjects(std::uint32_t variable, std::vector<std::uint64_t> cuts, Program& program) {
    const ptx::Variable& whole = code_.function->variables[variable];
    std::vector<ptx::LocalObject> named;
    if (depot_ == variable) {
        const auto index = static_cast<std::uint32_t>(code_.function - code_.module->functions.data());
        named = ptx::localObjects(*code_.module, program.debugInfo(*code_.module), index);
    }
    for (const ptx::LocalObject& object : named)
        cuts.insert(cuts.end(), {object.offset, object.offset + object.bytes});
    std::erase_if(cuts, [&](std::uint64_t cut) {
        return cut == 0 || cut >= whole.bytes ||
               std::ranges::any_of(named, [cut](const ptx::LocalObject& object) {
                   return cut > object.offset && cut < object.offset + object.bytes;
               });
    });
    cuts.push_back(whole.bytes);
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

    code_.firstObjectOfVariable[variable] = static_cast<std::uint32_t>(code_.objects.size());
    std::uint64_t start = 0;
    for (const std::uint64_t end : cuts) {
        ArrayInfo info{.bytes = end - start};
        if (const auto known = std::ranges::find(named, start, &ptx::LocalObject::offset);
            known != named.end())
            info = {known->name, end - start, static_cast<std::uint32_t>(known->shape.elementBytes),
                    known->shape.dimensions, known->shape.dimensions.empty()};
        const auto offset = static_cast<std::uint32_t>(std::exchange(start, end));
        code_.objects.push_back(
            {std::move(info), variable, offset, code_.frameBytes + offset, whole.space == ptx::Space::Param});
    }
}

std::optional<LocalPlace> FrameLayout::placeOf(const ptx::Operand& base, std::uint64_t offset) const {
    const bool inDepot = depot_ && isStackPointer(base);
    if (!inDepot && base.kind != OperandKind::FrameVariable) return std::nullopt;
    const std::uint32_t variable = inDepot ? *depot_ : base.index;
    std::uint32_t object = code_.firstObjectOfVariable[variable];
    if (object == noIndex) return std::nullopt;
    while (static_cast<std::int64_t>(offset) > 0 && object + 1 < code_.objects.size() &&
           code_.objects[object + 1].variable == variable &&
           code_.objects[object + 1].variableOffset <= offset)
        ++object;
    return LocalPlace{object, offset - code_.objects[object].variableOffset};
}

}  // namespace warpglass::emulator
