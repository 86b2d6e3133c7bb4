// Reads a wheel that has been downloaded.
#pragma once

#include <stop_token>
#include <string>

#include "core/base/result.hpp"
#include "engine/fetch/releases.hpp"

namespace warpglass::fetch {

/// The text of the licence in the wheel at `path`.
Result<std::string> licenceIn(const std::string& path);

/// Adds the wheel's part of the toolkit to `folder`, and its licence to "licences" there.
Result<void> unpack(const Wheel& wheel, const std::string& path, const std::string& folder,
                    const std::stop_token& stop);

}  // namespace warpglass::fetch
