#include "core/emulator/faults.hpp"

#include <fmt/core.h>

#include "core/emulator/machine.hpp"
#include "core/emulator/step.hpp"

namespace warpglass::emulator {
namespace {

struct Explanation {
    FindingKind kind;
    std::string text;  ///< Follows "Thread 3 reads".
};

Explanation explainStrayPointer(Machine& machine, const Fault& fault) {
    if (const Allocation* freed = machine.program.memory().nearest(fault.address))
        return {
            FindingKind::UseAfterFree,
            freed->info.describeElement(static_cast<std::int64_t>(fault.address - freed->base), fault.bytes) +
                ", which has been freed. Free memory only after its last use."};
    if (localWindow.holds(fault.address))
        return {FindingKind::InvalidPointer,
                "a local variable of a function that has returned. Do not keep or return a pointer to a "
                "local variable."};
    if (sharedWindow.holds(fault.address))
        return {FindingKind::OutOfBounds, "shared memory far outside every shared array. Check the index."};
    if (fault.address < (std::uint64_t{1} << 20))
        return {FindingKind::InvalidPointer,
                "through a null pointer. Check that the memory was allocated, and that its pointer reaches "
                "the kernel."};
    // Linux puts a program's heap, mappings and stack above the device's addresses.
    if (fault.address >= deviceWindow.base + deviceWindow.bytes && fault.address < (std::uint64_t{1} << 47))
        return {
            FindingKind::InvalidPointer,
            fmt::format(
                "address {:#x}, which is a host pointer: a kernel cannot reach the host's ordinary memory. "
                "Allocate with cudaMalloc, copy the data over, and pass that pointer.",
                fault.address)};
    return {
        FindingKind::InvalidPointer,
        fmt::format(
            "address {:#x}, which is in no device allocation. Check that the pointer came from cudaMalloc, "
            "and that the index is right.",
            fault.address)};
}

std::string describeSize(const ArrayInfo& info, std::uint32_t accessBytes) {
    const std::string subject =
        info.name.empty() || info.name.find(' ') != std::string::npos ? "it" : info.name;
    if (info.scalar) return fmt::format("{} is a single variable of {} bytes", subject, info.bytes);
    const std::uint32_t elementBytes = info.elementBytes != 0 ? info.elementBytes : accessBytes;
    const std::uint64_t count = info.bytes / elementBytes;
    if (count == 0 || info.bytes % elementBytes != 0)
        return fmt::format("{} has only {} bytes", subject, info.bytes);
    const auto last = static_cast<std::int64_t>(info.bytes - elementBytes);
    if (info.dimensions.size() > 1 && subject == info.name)
        return fmt::format("{} ends at {}", subject, info.describeElement(last, accessBytes));
    return count == 1 ? subject + " has only 1 element"
                      : fmt::format("{} has only {} elements (0 to {})", subject, count, count - 1);
}

Explanation explainOverrun(const Machine& machine, const Fault& fault) {
    const ArrayInfo& info = *fault.region->info;
    const auto offset = static_cast<std::int64_t>(fault.address - fault.region->base);
    const std::string element = info.describeElement(offset, fault.bytes);
    if (offset < 0)
        return {
            FindingKind::OutOfBounds,
            element + ", which lies before the start of the array. Guard the lower end of the index too."};
    if (&info == &machine.dynamicShared)
        return {
            FindingKind::OutOfBounds,
            fmt::format(
                "{}, but the launch gives each block {} bytes of dynamic shared memory. Pass the size, in "
                "bytes, as the third launch argument: <<<grid, block, count * sizeof(element)>>>.",
                element, info.bytes)};
    const char* fix =
        fault.region->space == ptx::Space::Global
            ? "Guard the index, as in if (i < n), and check that the size was allocated in bytes."
            : "Check the index against the size of the array.";
    return {FindingKind::OutOfBounds,
            fmt::format("{}, but {}. {}", element, describeSize(info, fault.bytes), fix)};
}

Explanation explain(Machine& machine, const Fault& fault) {
    if (!fault.region) return explainStrayPointer(machine, fault);
    const Region& region = *fault.region;
    const std::uint64_t offset = fault.address - region.base;
    if (offset >= region.info->bytes) return explainOverrun(machine, fault);
    const std::string element = region.info->describeElement(static_cast<std::int64_t>(offset), fault.bytes);
    if (fault.address % fault.bytes != 0)
        return {FindingKind::Misaligned,
                fmt::format("{0} bytes at once from byte {1} of {2}, but the address of such an access must "
                            "be a multiple of "
                            "{0}. Cast a pointer to a wider type only where it is aligned for that type.",
                            fault.bytes, offset, region.info->name.empty() ? "an array" : region.info->name)};
    if (region.info->bytes - offset < fault.bytes)
        return {FindingKind::OutOfBounds, fmt::format("{} bytes starting at {}, which runs past the end at "
                                                      "byte {}. Check the size of the allocation, "
                                                      "and handle the last, partial element separately.",
                                                      fault.bytes, element, region.info->bytes)};
    if (region.space == ptx::Space::Constant || region.space == ptx::Space::Param)
        return {FindingKind::InvalidPointer,
                element + ", which is in constant memory. A kernel can only read it, with a plain load."};
    return {FindingKind::InvalidPointer, element +
                                             ", but this operation cannot reach that memory. Atomics need "
                                             "shared or global memory, and a pointer "
                                             "that a kernel is given must point to global memory."};
}

}  // namespace

const char* verbFor(AccessKind kind) {
    return kind == AccessKind::Store ? "writes" : kind == AccessKind::Atomic ? "atomically updates" : "reads";
}

void stopAtFault(Step& step, const Fault& fault) {
    const Explanation explanation = explain(step.machine, fault);
    Finding finding = step.machine.findingAt(explanation.kind, step.view(), fault.lane);
    finding.address = fault.address;
    finding.message = capitalised(fmt::format("{} {} {}", step.machine.describe(*finding.thread),
                                              verbFor(fault.kind), explanation.text));
    step.machine.stop(explanation.kind == FindingKind::Misaligned ? LaunchStatus::MisalignedAddress
                                                                  : LaunchStatus::IllegalAddress,
                      std::move(finding));
}

}  // namespace warpglass::emulator
