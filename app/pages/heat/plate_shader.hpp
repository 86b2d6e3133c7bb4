#pragma once

namespace warpglass::heat {

// GLSL without its version line, which depends on the context.
extern const char* const plateVertexShader;
extern const char* const plateFragmentShader;

}  // namespace warpglass::heat
