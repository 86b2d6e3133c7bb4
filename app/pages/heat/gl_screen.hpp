#pragma once

#include <functional>

#include "widgets/heat/plate_view.hpp"

namespace warpglass::heat {

/// Draws `view` with OpenGL, in a native window of its own: a QOpenGLWidget would make Qt send the whole main
/// window through OpenGL for every frame. Null if OpenGL does not work after all.
///
/// `interopFailed` is called if a picture in GPU memory cannot be shown.
std::unique_ptr<PlateScreen> makeGlScreen(PlateView& view, std::function<void()> interopFailed);

}  // namespace warpglass::heat
