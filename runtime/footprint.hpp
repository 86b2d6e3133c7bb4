#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "core/emulator/device_memory.hpp"
#include "core/emulator/observer.hpp"
#include "core/timeline/range_set.hpp"

namespace warpglass::runtime {

using emulator::Allocation;
using timeline::Range;
using timeline::RangeSet;

enum class Touch : std::uint8_t { Read, Write, Atomic };

/// The bytes of one allocation that a copy or a kernel touched in one way.
struct Footprint {
    Allocation* allocation = nullptr;
    Touch touch = Touch::Read;
    RangeSet bytes;
};

/// Collects what kernels touch in global and constant memory.
class FootprintObserver final : public emulator::Observer {
public:
    explicit FootprintObserver(emulator::DeviceMemory& memory) : memory_(memory) {}

    void onAccess(const emulator::WarpStep& step, const emulator::MemoryAccess& access) override;
    std::vector<Footprint> footprints() const;

private:
    /// A bit for each byte.
    class Bitmap {
    public:
        explicit Bitmap(std::uint64_t bytes);
        void set(std::uint64_t offset, std::uint32_t count);
        RangeSet ranges() const;

    private:
        struct Free {
            void operator()(std::uint64_t* words) const { std::free(words); }
        };
        std::unique_ptr<std::uint64_t[], Free> words_;
        std::uint64_t firstWord_ = UINT64_MAX, lastWord_ = 0;
    };

    emulator::DeviceMemory& memory_;
    std::map<std::pair<emulator::Address, Touch>, Bitmap> touched_;
};

}  // namespace warpglass::runtime
