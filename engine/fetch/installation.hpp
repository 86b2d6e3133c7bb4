// Gets nvcc from NVIDIA's own packages, for a user who has none. The command and the window share these
// steps.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/result.hpp"
#include "engine/compile/toolkit.hpp"
#include "engine/fetch/releases.hpp"

namespace warpglass::fetch {

/// What the user is asked to agree to.
struct Offer {
    Release release;
    std::string folder;   ///< Where it will be installed.
    std::string summary;  ///< What is downloaded, where it goes, and whether the driver is too old for it.
    std::string licence;
};

/// Downloads the one small wheel that has the licence, and installs nothing. `driverVersion` is the newest
/// CUDA that the driver runs, or 0.
Result<Offer> makeOffer(const Release& release, const std::string& folder, int driverVersion,
                        const std::stop_token& stop = {});

/// Downloads and unpacks the release beside its folder, and moves it there once it has built a small program.
/// So a failure or a stop leaves what was there before. `onProgress` is told the share that has arrived, from
/// 0 to 1, at least once a second while it downloads.
Result<compile::Toolkit> install(const Offer& offer, const std::function<void(double)>& onProgress,
                                 const std::stop_token& stop = {});

}  // namespace warpglass::fetch
