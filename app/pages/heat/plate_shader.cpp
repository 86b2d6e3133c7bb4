#include "app/pages/heat/plate_shader.hpp"

namespace warpglass::heat {

// One triangle that covers the screen.
const char* const plateVertexShader = R"(
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
)";

// shade() in core/heat/picture.cpp does the same on the CPU, and the uniforms are its Lens.
const char* const plateFragmentShader = R"(
uniform sampler2D samples, ramp, overlay;
uniform vec2 lastSample, first;
uniform float pixels, samplesPerPixel, isolineWidth, flattestSlope, low, resting, perIsoline;
uniform bool hasPicture, showCells;
uniform vec3 nanColour, infinityColour, minusInfinityColour;
out vec4 result;

float isolineCover(float level, float slope) {
    if (!(isolineWidth > 0.0 && level > 0.5 && level < 9.5 && slope > flattestSlope)) return 0.0;
    float away = abs(level - floor(level + 0.5)) / slope;
    float uncrowded = clamp(1.0 / (slope * isolineWidth) / 2.0 - 1.5, 0.0, 1.0);
    return 0.85 * uncrowded * clamp(0.5 * (isolineWidth + 1.0) - away, 0.0, 1.0);
}

vec3 shade(vec2 pixel) {
    vec2 position = clamp(first + pixel * samplesPerPixel, vec2(0.0), lastSample);
    ivec2 near = ivec2(position), far = min(near + 1, ivec2(lastSample));
    vec2 share = position - vec2(near);
    vec2 above = vec2(texelFetch(samples, near, 0).r, texelFetch(samples, ivec2(far.x, near.y), 0).r);
    vec2 below = vec2(texelFetch(samples, ivec2(near.x, far.y), 0).r, texelFetch(samples, far, 0).r);

    vec2 rise = vec2(above.y - above.x, below.y - below.x);
    vec2 ends = vec2(above.x, below.x) + share.x * rise;
    float blended = ends.x + share.y * (ends.y - ends.x);
    vec2 gradient = vec2(rise.x + share.y * (rise.y - rise.x), ends.y - ends.x);

    vec2 nearestRow = share.y < 0.5 ? above : below;
    float nearest = share.x < 0.5 ? nearestRow.x : nearestRow.y;
    bool broken = isnan(blended) || isinf(blended);
    float value = showCells || broken ? nearest : blended;
    if (isnan(value)) return nanColour;
    if (isinf(value)) return value > 0.0 ? infinityColour : minusInfinityColour;

    vec3 colour = texelFetch(ramp, ivec2(clamp((value - low) * perIsoline * 25.6, 0.0, 255.0), 0), 0).rgb;
    float slope = length(gradient) * samplesPerPixel * perIsoline;
    bool lined = !broken && abs(blended - resting) * perIsoline > 0.4;
    float cover = lined ? isolineCover((blended - low) * perIsoline, slope) : 0.0;
    return mix(colour, vec3(colour.g > 180.5 / 255.0 ? 0.0 : 1.0), cover);
}

void main() {
    vec2 pixel = floor(vec2(gl_FragCoord.x, pixels - gl_FragCoord.y));
    vec4 marks = texelFetch(overlay, clamp(ivec2(pixel), ivec2(0), ivec2(pixels - 1.0)), 0);
    result = vec4((hasPicture ? shade(pixel) : vec3(0.0)) * (1.0 - marks.a) + marks.rgb, 1.0);
}
)";

}  // namespace warpglass::heat
