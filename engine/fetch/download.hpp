// The only code that uses the network.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/result.hpp"
#include "engine/fetch/releases.hpp"

namespace warpglass::fetch {

/// Is told how many bytes have arrived so far. It is called at least once a second, even if none do.
using OnBytes = std::function<void(std::uint64_t)>;

/// Writes the wheel to `path`, with a hole where a part is left out, and holds it to its checksum. The usual
/// variables name a proxy. After a failure the file is of no use.
Result<void> download(const Wheel& wheel, const std::string& path, const OnBytes& onBytes,
                      const std::stop_token& stop);

/// The address by which download() reads from a folder on this computer.
std::string urlOfFolder(const std::string& folder);

/// What every step of fetching says when it is asked to stop.
Error cancellation();

}  // namespace warpglass::fetch
