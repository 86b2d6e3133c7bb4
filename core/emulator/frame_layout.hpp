#pragma once

#include <optional>

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

class Program;

/// A place on the stack.
struct LocalPlace {
    std::uint32_t object = 0;
    std::uint64_t offset = 0;
};

/// Divides a function's stack into objects.
///
/// nvcc packs all of a function's local variables into one array, the depot, and reaches each through
/// "%SP + constant". Cutting the depot at those constants gives every variable an address range of its own,
/// so that an overrun of one is caught even where a GPU would quietly change the next.
class FrameLayout {
public:
    /// Fills in `code.objects`, `code.firstObjectOfVariable` and `code.frameBytes`.
    FrameLayout(Code& code, Program& program);

    /// False if the frame is over CUDA's limit for a thread's local memory.
    bool fits() const { return fits_; }

    /// Where `base + offset` is, if `base` is one of the function's variables, or its stack pointer.
    std::optional<LocalPlace> placeOf(const ptx::Operand& base, std::uint64_t offset) const;

private:
    bool isStackPointer(const ptx::Operand& operand) const;
    std::optional<std::vector<std::uint64_t>> findCuts() const;
    void addObjects(std::uint32_t variable, std::vector<std::uint64_t> cuts, Program& program);

    Code& code_;
    std::optional<std::uint32_t> depot_;  ///< Set only if the depot could be cut.
    bool fits_ = true;
};

}  // namespace warpglass::emulator
