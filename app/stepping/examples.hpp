#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "app/scene/scene_code.hpp"
#include "core/base/embedded.hpp"

namespace warpglass {

EmbeddedFiles exampleFiles();

namespace stepping {

struct Example {
    const char* id;     ///< Its file's name, without ".cu".
    const char* title;  ///< To translate in the context "Examples".
};

/// In the order of the course.
std::span<const Example> examples();

/// With both builds.
std::optional<SceneCode> exampleCode(std::string_view id);

}  // namespace stepping
}  // namespace warpglass
