#pragma once

#include <span>

#include "core/arguments/host_argument.hpp"
#include "core/emulator/launch.hpp"

namespace warpglass::arguments {

struct PlacedArguments {
    std::vector<emulator::Argument> values;  ///< For LaunchRequest::arguments.
    /// For each argument, the allocation of each of its buffers.
    std::vector<std::vector<emulator::Allocation*>> buffers;
};

/// Copies the buffers into the emulator's memory, and puts their addresses into the arguments.
Result<PlacedArguments> placeArguments(std::span<const HostArgument> arguments,
                                       emulator::DeviceMemory& memory);

}  // namespace warpglass::arguments
