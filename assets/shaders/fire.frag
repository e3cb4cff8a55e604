#version 330
// The board around a flyer: its ground, quiet fuel, rocks, and each fire as one bright body with its cells in it.
// `place` is in cells from the corner of the frame that all the textures cover.

#define GLYPHS 0

#include :shaders:distances.glsl

uniform sampler2D light;     // the ground's color, and in alpha how much of the neighborhood is burning
uniform sampler2D body;      // the blurred average of the fire
uniform sampler2D blaze;     // the same, blurred so widely that it has no gap that could flash
uniform sampler2D forecast;  // where it will reach
uniform sampler2D kinds;     // one texel a cell: empty, ash, ember, fire or rock
uniform sampler2D earlier;   // the same a generation ago
uniform sampler2D codes;
uniform sampler2D palette;   // by code: the color, and in the second row that of fuel, with its glyph in alpha
uniform vec2 size;           // of the frame, in cells
uniform vec2 corner;         // of the frame, on the board
uniform float zoom;          // pixels for each cell
uniform float scale;
uniform float settled;       // how far cells have eased into this generation
uniform float unrest;        // from 0 while cells keep still on screen, to 1
uniform float speed;         // of the view, in widths of the body's blur a second
uniform vec3 unveiled;       // the middle and the radius of what has been shown of a new land

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float EDGE = 0.075;
const float SAFE_CONTRAST = 0.085;  // A change of under a tenth in luminance is no flash.
const vec2 RUSHING = vec2(3.0, 9.0);  // speeds at which bodies would flash
const float BLAZE_EDGE = 0.066;

in vec2 place;
out vec4 pixel;

// Square roots stand in for sRGB's powers of 2.4 and 1 / 2.4, to within 3%. Software GL needs that for 30 frames a second.
float luminance_of(vec3 color) {
    vec3 lifted = max(color + 0.055, 0.0) / 1.055;
    return dot(lifted * lifted * (0.86 * sqrt(lifted) + 0.14), LUMINANCE);
}

// The same hue, with no more than a luminance.
vec3 dimmed(vec3 color, float most) {
    float root = sqrt(min(most / luminance_of(color), 1.0));
    return max((color + 0.055) * mix(root, sqrt(root), 0.29) - 0.055, 0.0);
}

// A color that is to stand out from what is under it, held to a safe contrast by the share `calm`.
vec3 calmed(vec3 color, vec3 under, float calm) {
    float contrast = abs(dot(color * color - under * under, LUMINANCE));
    return mix(under, color, mix(1.0, min(SAFE_CONTRAST / (contrast + 0.001), 1.0), calm));
}

// A hue at its brightest. Yellow loses its paleness, so that it dims to gold and not to olive.
vec3 vivid(vec3 color) {
    color /= max(max(color.r, color.g), max(color.b, 1e-4));
    float yellowness = smoothstep(0.2, 0.45, min(color.r, color.g) - color.b);
    return color * mix(vec3(1.0), vec3(1.0, 0.89, 0.3), yellowness);
}

// The deeper hue of the gaps in a blaze. A change of hue alone is no flash.
vec3 smoldering(vec3 hue) {
    return hue * vec3(1.0, 0.87, 0.95);
}

float is_kind(float kind, float least, float most) {
    return step(least - 0.5, kind) * step(kind, most + 0.5);
}

// The strokes of a color's glyph, as bits.
int strokes_of(int code) {
    return int(texelFetch(palette, ivec2(code, 1), 0).a * 255.0 + 0.5);
}

// Where cells are too small for glyphs, the board has a lattice of badges, each with the glyph of a cell under it.
vec3 badged(vec3 color) {
    float tile = 7.0 * scale;
    vec2 middle = (floor((place + corner) / tile) + 0.5) * tile - corner, from = (place - middle) * zoom;
    for (int index = 0; index < 36 && zoom < 3.5 && length(from) < 10.0; index++) {
        ivec2 cell = clamp(ivec2(middle) + ivec2(index % 6, index / 6) - 3, ivec2(0), ivec2(size) - 1);
        int code = int(texelFetch(codes, cell, 0).r * 255.0 + 0.5);
        int strokes = strokes_of(code);
        if (strokes > 0 && is_kind(texelFetch(kinds, cell, 0).r * 255.0, 1.0, 3.0) > 0.5) {
            vec3 badge = mix(vec3(0.05), vec3(0.8), covered(from_glyph(from / 16.0, strokes) * 16.0));
            return mix(color, badge, covered(length(from) - 9.0));
        }
    }
    return color;
}

void main() {
    vec2 at = place / size, within = fract(place) - 0.5;
    vec4 lit = texture(light, at), fire = texture(body, at);
    float kind = texture(kinds, at).r * 255.0, was = texture(earlier, at).r * 255.0;
    int code = int(texture(codes, at).r * 255.0 + 0.5);
    vec4 cell_color = texelFetch(palette, ivec2(code, kind < 1.5), 0);  // as fuel, or else as fire
    float calm = lit.a * unrest;

    float hush = smoothstep(0.0, 0.5, lit.a) * smoothstep(RUSHING.x, RUSHING.y, speed);

    // Fuel is hollow, and too dim to flash however it scrolls.
    float outside = from_box(within, vec2(0.45), 0.16) * zoom;
    float square = zoom > 2.5 ? covered(outside) : 1.0, faint = zoom > 2.5 ? 1.0 : 0.8;
    float hollow = square * (1.0 - 0.8 * covered(outside + max(0.17 * zoom, 0.9)) * step(3.5, zoom));
#if GLYPHS
    int strokes = strokes_of(code);
    float ink = covered(from_glyph(within / 1.25, strokes) * 1.25 * zoom) * float(strokes > 0) * step(3.5, zoom);
    hollow = max(hollow * (1.0 - 0.55 * step(3.5, zoom)), ink);
    square *= 1.0 - 0.9 * ink;
#endif
    vec3 color = mix(lit.rgb, max(cell_color.rgb, lit.rgb), faint * hollow * is_kind(kind, 1.0, 1.0));

    // The forecast is a dotted line.
    float reach = texture(forecast, at).r;
    vec2 dots = abs(fract((place + corner) / scale * vec2(0.7, 0.79)) - 0.5);
    float on_line = covered(abs(reach - 0.4) / (fwidth(reach) + 1e-4) - 0.9) * step(0.5, dots.x + dots.y);
    color = mix(color, vec3(1.0, 0.85, 0.6), 0.45 * on_line) + 0.035 * smoothstep(0.35, 0.45, reach);

    // Where a body's cells must lose contrast, it is brighter instead, and even.
    vec3 hue = fire.rgb / max(fire.a, 0.002);
    hue = mix(vec3(dot(hue, LUMINANCE)), hue, 1.15);
    float depth = (fire.a - EDGE) / (fwidth(fire.a) + 1e-4), halo = smoothstep(0.0, EDGE, fire.a);
    vec3 glowing = hue * (0.56 + 0.12 * calm + 0.35 * mix(min(fire.a, 0.4), 0.25, calm)) + 0.03;
    color = mix(color + hue * 0.3 * halo * halo, glowing, covered(-depth));

    // Cells ease in and out, which keeps them from flashing while the view rests.
    float is_lit = is_kind(kind, 2.0, 3.0);
    float shown = square * mix(is_kind(was, 2.0, 3.0) * step(EDGE, fire.a), is_lit, settled);
    vec3 flame = mix(is_lit > 0.5 ? cell_color.rgb : hue, vec3(1.0), kind < 2.5 ? 0.55 : 0.3);
    color = mix(color, calmed(flame, color, calm), shown);

    float on_edge = covered(abs(depth - 1.0) - 1.0) * step(0.01, fire.a);
    vec3 edge = min(hue * 1.05 + 0.12 + 0.14 * calm, 1.0);
    color = mix(color, edge, on_edge);

    // Many small bodies would flash as they rush past, so they run together into one steady blaze. Its cells and
    // edges then keep within a safe contrast of it, and what lies outside it within one of the ground.
    vec4 wide = texture(blaze, at);
    float inward = (wide.a - BLAZE_EDGE) / (fwidth(wide.a) + 1e-5), is_inside = covered(-inward);
    vec3 tint = vivid(wide.rgb + 0.3 * fire.rgb);
    float in_body = covered(-depth), rim = covered(inward - 2.5);
    float detail = max(max(shown, rim), 0.3 * in_body);
    float within_blaze = 0.14 + 0.23 * luminance_of(vivid(wide.rgb)) + SAFE_CONTRAST * detail;
    float around_blaze = luminance_of(lit.rgb) + SAFE_CONTRAST * max(max(shown, on_edge), 0.8);
    vec3 glow = tint * 3.5 * wide.a * smoothstep(0.0, BLAZE_EDGE, wide.a);
    vec3 flames = mix(mix(smoldering(tint), tint, in_body), vec3(1.0), 0.24 * shown + 0.12 * rim);
    vec3 blazing = mix(color + glow, flames, is_inside);
    color = mix(color, dimmed(blazing, mix(around_blaze, within_blaze, is_inside)), hush);

#if GLYPHS
    color = badged(color);
#endif

    // Rock is laid in courses of bricks.
    vec2 brick = place + corner;
    brick = fract(vec2(brick.x + 2.0 * floor(brick.y / 2.0), brick.y) / vec2(4.0, 2.0)) * vec2(4.0, 2.0);
    float mortar = covered(min(brick.x, brick.y) * zoom - 0.8);
    color = mix(color, vec3(0.36, 0.37, 0.45) * (1.08 - 0.14 * brick.y) * (1.0 - 0.5 * mortar), is_kind(kind, 4.0, 4.0));

    float veil = clamp((distance(place, unveiled.xy) - unveiled.z) / (14.0 * scale) + 1.0, 0.0, 1.0);
    pixel = vec4(mix(color, vec3(0.03, 0.04, 0.08), veil), 1.0);
}
