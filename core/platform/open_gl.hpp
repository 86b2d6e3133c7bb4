// What has to be settled about OpenGL before Qt starts.
#pragma once

namespace warpglass::platform {

/// Qt aborts if the display offers OpenGL but no driver for it can be loaded. This tries that first, and then
/// tells Qt to do without OpenGL.
void ruleOutBrokenOpenGl();

}  // namespace warpglass::platform
