// The one plain sentence for each step of a program.
#pragma once

#include <string>

#include "core/replay/moment.hpp"

namespace warpglass::replay {

struct Sentence {
    std::string text;
    std::string badge;  ///< A word or two to stand beside the line.
    bool isWrong = false;
};

/// For a moment that has an event.
Sentence tellCall(const timeline::Timeline& timeline, const Moment& moment, Paging paging);

/// "400 bytes", "64 KiB", "1.5 MiB".
std::string sizeText(std::uint64_t bytes);

/// "<<<4, (16,16)>>>"
std::string launchText(const LaunchConfig& config);

}  // namespace warpglass::replay
