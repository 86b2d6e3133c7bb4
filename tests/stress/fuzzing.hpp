// What libFuzzer's entry points do for the files that the window opens.
#pragma once

#include <string>
#include <string_view>

namespace warpglass::stress {

/// Opens the window for the kind of file in $WARPGLASS_FUZZ, and puts its samples in $WARPGLASS_FUZZ_CORPUS.
void startFuzzing();
void tryInput(std::string_view bytes);
std::string damagedInput(std::string_view bytes, unsigned seed);
std::string crossedInput(std::string_view bytes, std::string_view donor, unsigned seed);

}  // namespace warpglass::stress
