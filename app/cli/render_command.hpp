#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

/// Scenes, lessons and decks as PNG, SVG, GIF or PDF.
std::unique_ptr<Command> makeRenderCommand();

}  // namespace warpglass::cli
