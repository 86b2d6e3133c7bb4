#include "core/launch/launch_check.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/launch/count.hpp"
#include "core/launch/occupancy.hpp"

namespace warpglass {
namespace {

std::uint64_t saturated(Count count) {
    return static_cast<std::uint64_t>(std::min<Count>(count, UINT64_MAX));
}

std::uint64_t sharedLimit(const KernelResources& resources, const DeviceProfile& device) {
    if (resources.optInSharedBytes == 0) return device.sharedBytesPerBlock;
    return saturated(std::min<Count>(Count{resources.staticSharedBytes} + resources.optInSharedBytes,
                                     device.optInSharedBytesPerBlock));
}

std::uint32_t mostThreads(const KernelResources& resources, const DeviceProfile& device) {
    std::uint32_t threads = device.maxThreadsPerBlock;
    while (threads > lanesPerWarp && registersPerBlock(Dim3{threads}, resources) > device.registersPerSm)
        threads -= lanesPerWarp;
    return threads;
}

Error explainAxis(const LimitUse& use) {
    const bool grid = use.limit == LaunchLimit::GridAxis;
    const std::string name = fmt::format("{}.{}", grid ? "gridDim" : "blockDim", axisNames[use.axis]);
    if (use.asked == 0)
        return {say("{} is 0, and every axis must be at least 1.", name),
                grid ? say("A division may have rounded down: use (n + threads - 1) / threads.")
                     : say("Give an unused axis the size 1.")};
    return {
        say("{} is {}, which is {} over the limit of {}.", name, use.asked, use.asked - use.most, use.most),
        grid ? say("Use larger blocks, or let each thread take several elements in a grid-stride loop.")
             : say("Use a smaller block, and more blocks.")};
}

Error explain(const LimitUse& use, const KernelResources& resources, const DeviceProfile& device) {
    const std::uint64_t excess = use.asked - use.most;
    switch (use.limit) {
        case LaunchLimit::BlockThreads:
            return {say("The block has {} threads, which is {} over the limit of {}.", use.asked, excess,
                        use.most),
                    say("Use a smaller block, and more blocks.")};
        case LaunchLimit::SharedBytes:
            return {say("The block asks for {} bytes of shared memory, which is {} over the limit of {}.",
                        use.asked, excess, use.most),
                    use.asked <= device.optInSharedBytesPerBlock
                        ? say("Ask for less, or allow more dynamic shared memory with cudaFuncSetAttribute.")
                        : say("Ask for less.")};
        case LaunchLimit::Registers:
            return {
                say("At {} registers a thread the block needs {} registers, which is {} over the limit of "
                    "{}.",
                    resources.registersPerThread, use.asked, excess, use.most),
                say("Use at most {} threads a block, or fewer registers.", mostThreads(resources, device))};
        default: return explainAxis(use);
    }
}

LaunchRefusal refusalFor(const LimitUse& use, Error error) {
    if (use.limit == LaunchLimit::Registers)
        return {use,
                701,
                "cudaErrorLaunchOutOfResources",
                "too many resources requested for launch",
                false,
                std::move(error)};
    return {use,
            1,
            "cudaErrorInvalidValue",
            "invalid argument",
            use.limit != LaunchLimit::SharedBytes,
            std::move(error)};
}

}  // namespace

std::vector<LimitUse> limitUses(const LaunchConfig& config, const KernelResources& resources,
                                const DeviceProfile& device) {
    std::vector<LimitUse> uses;
    for (int axis = 0; axis < 3; ++axis)
        uses.push_back(
            {LaunchLimit::GridAxis, axis, along(config.grid, axis), 1, along(device.maxGrid, axis)});
    for (int axis = 0; axis < 3; ++axis)
        uses.push_back(
            {LaunchLimit::BlockAxis, axis, along(config.block, axis), 1, along(device.maxBlock, axis)});
    uses.push_back({LaunchLimit::BlockThreads, 0, volume(config.block), 0, device.maxThreadsPerBlock});
    uses.push_back({LaunchLimit::SharedBytes, 0,
                    saturated(Count{resources.staticSharedBytes} + config.dynamicSharedBytes), 0,
                    sharedLimit(resources, device)});
    uses.push_back(
        {LaunchLimit::Registers, 0, registersPerBlock(config.block, resources), 0, device.registersPerSm});
    return uses;
}

std::optional<LaunchRefusal> checkLaunch(const LaunchConfig& config, const KernelResources& resources,
                                         const DeviceProfile& device) {
    for (const LimitUse& use : limitUses(config, resources, device))
        if (use.broken()) return refusalFor(use, explain(use, resources, device));
    return std::nullopt;
}

LaunchConfig nearestLegalLaunch(const LaunchConfig& config, const KernelResources& resources,
                                const DeviceProfile& device) {
    LaunchConfig legal;
    // x is served first, since it is the axis along which a warp's lanes lie.
    std::uint32_t threadsLeft = mostThreads(resources, device);
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t wanted = std::max(1U, along(config.block, axis));
        const std::uint32_t side = std::min({wanted, along(device.maxBlock, axis), threadsLeft});
        threadsLeft /= side;
        const Count reach = Count{std::max(1U, along(config.grid, axis))} * wanted;
        along(legal.block, axis) = side;
        along(legal.grid, axis) =
            static_cast<std::uint32_t>(std::min<Count>(divideUp(reach, side), along(device.maxGrid, axis)));
    }
    const std::uint64_t shared = sharedLimit(resources, device);
    legal.dynamicSharedBytes =
        std::min(config.dynamicSharedBytes, shared - std::min(shared, resources.staticSharedBytes));
    return legal;
}

std::string asCode(Dim3 size) {
    if (size.z != 1) return fmt::format("dim3({},{},{})", size.x, size.y, size.z);
    if (size.y != 1) return fmt::format("dim3({},{})", size.x, size.y);
    return std::to_string(size.x);
}

std::string asCode(const LaunchConfig& config) {
    const std::string shared =
        config.dynamicSharedBytes == 0 ? "" : fmt::format(", {}", config.dynamicSharedBytes);
    return fmt::format("<<<{}, {}{}>>>", asCode(config.grid), asCode(config.block), shared);
}

}  // namespace warpglass
