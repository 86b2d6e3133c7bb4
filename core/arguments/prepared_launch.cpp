#include "core/arguments/prepared_launch.hpp"

namespace warpglass::arguments {

std::span<const std::uint8_t> PreparedLaunch::contents(std::size_t argument) const {
    if (placed.buffers[argument].empty()) return {};
    return placed.buffers[argument].front()->bytes();
}

Result<PreparedLaunch> prepareLaunch(std::shared_ptr<const ptx::Module> module, const ptx::Function& kernel,
                                     const LaunchConfig& config, std::vector<HostArgument> arguments) {
    auto memory = std::make_unique<emulator::DeviceMemory>();
    auto program = emulator::Program::load({std::move(module)}, *memory);
    if (!program) return fail(program.error());
    auto placed = placeArguments(arguments, *memory);
    if (!placed) return fail(placed.error());
    for (HostArgument& argument : arguments)
        for (Buffer& buffer : argument.buffers) buffer.bytes = std::vector<std::uint8_t>();
    emulator::LaunchRequest request{
        .kernel = &kernel, .config = config, .arguments = placed->values, .cooperative = true};
    return PreparedLaunch{std::move(memory), std::move(*program), std::move(arguments), std::move(*placed),
                          std::move(request)};
}

}  // namespace warpglass::arguments
