// A first launch for a kernel that nobody has said how to launch.
#pragma once

#include "core/arguments/parameters.hpp"
#include "core/launch/launch_config.hpp"

namespace warpglass::arguments {

/// A small launch with the axes that the kernel reads, and a block the shape of its shared tile if it has
/// one.
LaunchConfig suggestLaunch(const ptx::Module& module, const ptx::Function& kernel);

/// Buffers with an element for each thread, and sizes that agree with them.
std::vector<std::string> suggestArguments(const std::vector<Parameter>& parameters,
                                          const LaunchConfig& config);

/// A comment in a source file that says how to launch one of its kernels:
///     // launch: reduce<<<1, 128>>>(int[128]=1.., 128)
struct LaunchComment {
    std::string kernel;
    LaunchConfig config;
    std::vector<std::string> arguments;
    bool operator==(const LaunchComment&) const = default;
};

/// Those that can be read, in order.
std::vector<LaunchComment> launchComments(std::string_view source);

}  // namespace warpglass::arguments
