#pragma once

#include <optional>

#include "core/launch/device_profile.hpp"
#include "core/launch/launch_config.hpp"
#include "core/launch/mapping.hpp"

namespace warpglass {

/// Everything that the Launch page and `map` let one choose.
struct LaunchSetup {
    LaunchConfig config;
    std::optional<Dim3> data;
    Indexing indexing = Indexing::Cartesian;
    KernelResources resources;
    DeviceProfile device = defaultProfile();
    bool operator==(const LaunchSetup&) const = default;
};

/// Where a number comes from: a GPU, the emulator, or a device profile.
enum class Origin { Measured, Counted, Modelled };

std::string_view nameOf(Origin origin);

struct ThreadRecord {
    Index3 blockIdx, threadIdx;
    std::uint32_t warp = 0;  ///< Within the block.
    std::uint32_t lane = 0;
    Work work;
    bool operator==(const ThreadRecord&) const = default;
};

/// A block's SM, and how many blocks that SM started before it.
struct Placement {
    std::uint32_t sm = 0;
    std::uint64_t turn = 0;
    bool operator==(const Placement&) const = default;
};

/// What each thread of a legal launch did, and where it ran. This class answers from the model, in which the
/// SMs take blocks in rotation; its subclasses answer from a run. Use one from one thread at a time.
class LaunchRecord {
public:
    explicit LaunchRecord(LaunchSetup setup);
    virtual ~LaunchRecord() = default;

    const LaunchSetup& setup() const { return setup_; }
    const Mapping& mapping() const { return mapping_; }
    std::uint32_t blocksPerSm() const { return blocksPerSm_; }
    /// An SM's first blocksPerSm() blocks are wave 0, its next ones wave 1, and so on.
    std::uint64_t waveOf(Placement placement) const { return placement.turn / blocksPerSm_; }
    std::uint64_t waves() const;
    /// The blocks of all waves before `wave`.
    std::uint64_t blocksBefore(std::uint64_t wave) const;
    std::uint64_t mostBlocksOnAnSm() const;

    virtual Origin origin() const { return Origin::Modelled; }
    virtual ThreadRecord thread(ThreadId id) const;
    /// Since the first block started. Only a GPU has a clock.
    virtual std::optional<std::int64_t> startNanoseconds(ThreadId /*id*/) const { return std::nullopt; }

    virtual std::uint32_t smCount() const { return setup_.device.smCount; }
    virtual Placement placement(std::uint64_t block) const;
    virtual std::uint64_t blocksOn(std::uint32_t sm) const;
    /// The turn must be less than blocksOn() that SM.
    virtual std::uint64_t blockAt(Placement placement) const;

private:
    LaunchSetup setup_;
    Mapping mapping_;
    std::uint32_t blocksPerSm_;
};

}  // namespace warpglass
