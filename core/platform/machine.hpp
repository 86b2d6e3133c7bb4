// What the system says of this computer and its desktop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace warpglass::platform {

std::uint64_t installedMemoryBytes();
/// What a new program could have, within a container's limit. Nothing if the system does not tell.
std::optional<std::uint64_t> availableMemoryBytes();
/// The cores that this process may use.
int usableCores();
/// Empty if the system does not tell.
std::string processorName();
/// Also without its driver.
bool hasNvidiaCard();
/// The local date, as 2025-01-31.
std::string today();

/// Whether the program has the user's computer to itself, with its compilers, files and screens. In a browser
/// it has not.
bool isDesktop();

/// Whether there is a desktop to open a window on.
bool hasDisplay();
/// Qt's plug-ins for that desktop, the best first, as `-platform` takes them.
std::string displayPlugins();

}  // namespace warpglass::platform
