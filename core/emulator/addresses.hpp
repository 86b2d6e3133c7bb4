// The emulated address space. Every array starts far from every other, so an overrun cannot land in a
// neighbour and pass for a valid access, and a stray address still tells which array it came from.
// All of it lies where Linux maps nothing, so a device pointer is never a valid host pointer by chance.
#pragma once

#include <concepts>
#include <cstdint>

namespace warpglass::emulator {

/// A generic address, which can point into any space. It reads as a number, but no number turns into one
/// unless the code says so, so an offset or a size cannot be passed in its place.
enum Address : std::uint64_t {};

/// From version 10 on, fmt prints an enumeration only if a function of this name turns it into a number.
constexpr std::uint64_t format_as(Address address) {
    return address;
}

template <std::integral Offset>
constexpr Address operator+(Address address, Offset offset) {
    return Address{static_cast<std::uint64_t>(address) + static_cast<std::uint64_t>(offset)};
}

template <std::integral Offset>
constexpr Address& operator+=(Address& address, Offset offset) {
    return address = address + offset;
}

inline Address addressOf(const void* pointer) {
    return Address{reinterpret_cast<std::uintptr_t>(pointer)};
}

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
inline constexpr SlottedWindow sharedWindow{{Address{0x1100'0000'0000}, std::uint64_t{1} << 32}, 20};
/// A slot for each parameter of the kernel.
inline constexpr SlottedWindow parameterWindow{{Address{0x1200'0000'0000}, std::uint64_t{1} << 40}, 24};
/// A slot for each function; its middle is the value of a pointer to it.
inline constexpr SlottedWindow functionWindow{{Address{0x1400'0000'0000}, std::uint64_t{1} << 32}, 5};
/// A slot for each object on the thread's own stack.
inline constexpr SlottedWindow localWindow{{Address{0x1800'0000'0000}, std::uint64_t{1} << 43}, 24};
/// DeviceMemory's allocations, constant memory among them.
inline constexpr Window deviceWindow{Address{0x2000'0000'0000}, 0x3000'0000'0000};

}  // namespace warpglass::emulator
