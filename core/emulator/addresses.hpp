// The emulated address space. Every array starts far from every other, so an overrun cannot land in a
// neighbour and pass for a valid access, and a stray address still tells which array it came from.
// All of it lies where Linux maps nothing, so a device pointer is never a valid host pointer by chance.
#pragma once

#include <cstdint>

namespace warpglass::emulator {

/// A generic address: it can point into any space.
using Address = std::uint64_t;

struct Window {
    Address base;
    std::uint64_t bytes;
    constexpr bool holds(Address address) const { return address - base < bytes; }
};

/// A window divided into equal slots, with one array in the middle of each.
struct SlottedWindow : Window {
    std::uint32_t slotShift;
    constexpr std::uint64_t slotCount() const { return bytes >> slotShift; }
    constexpr std::uint64_t slotOf(Address address) const { return (address - base) >> slotShift; }
    constexpr Address middleOf(std::uint64_t slot) const {
        return base + ((2 * slot + 1) << (slotShift - 1));
    }
};

/// PTX keeps shared addresses in 32 bits: they are offsets into this window.
inline constexpr SlottedWindow sharedWindow{{0x1100'0000'0000, std::uint64_t{1} << 32}, 20};
/// A slot for each parameter of the kernel.
inline constexpr SlottedWindow parameterWindow{{0x1200'0000'0000, std::uint64_t{1} << 40}, 24};
/// A slot for each function; its middle is the value of a pointer to it.
inline constexpr SlottedWindow functionWindow{{0x1400'0000'0000, std::uint64_t{1} << 32}, 5};
/// A slot for each object on the thread's own stack.
inline constexpr SlottedWindow localWindow{{0x1800'0000'0000, std::uint64_t{1} << 43}, 24};
/// DeviceMemory's allocations, constant memory among them.
inline constexpr Window deviceWindow{0x2000'0000'0000, 0x3000'0000'0000};

}  // namespace warpglass::emulator
