#pragma once

#include <memory>
#include <span>

#include "core/arguments/placement.hpp"

namespace warpglass::arguments {

/// One kernel on an emulated device of its own, with its arguments in place.
struct PreparedLaunch {
    std::unique_ptr<emulator::DeviceMemory> memory;
    std::unique_ptr<emulator::Program> program;
    /// Their buffers' bytes have moved into `memory`.
    std::vector<HostArgument> arguments;
    PlacedArguments placed;
    /// Cooperative, so that grid.sync() works. Its other settings are the defaults.
    emulator::LaunchRequest request;

    /// What the first buffer of an argument holds now. Empty if it has none.
    std::span<const std::uint8_t> contents(std::size_t argument) const;
};

/// `kernel` must be of `module`.
Result<PreparedLaunch> prepareLaunch(std::shared_ptr<const ptx::Module> module, const ptx::Function& kernel,
                                     const LaunchConfig& config, std::vector<HostArgument> arguments);

}  // namespace warpglass::arguments
