#version 330
// Arcade's board: the land's light, its dots, and the cells. `place` is in cells from the textures' corner.

#define GLYPHS 0

#include :shaders:distances.glsl

uniform sampler2D light;    // smooth: the backdrop with the fire's glow, and in alpha how crowded it is
uniform sampler2D cells;    // one texel a cell: its color, and in alpha its form, as in board.py
uniform sampler2D strokes;  // the glyph of each cell
uniform vec2 size;          // of the textures, in cells
uniform float zoom;         // pixels for each cell
uniform vec2 dot_size;      // half of a dot of the land's lattice, in cells
uniform float scrolling;    // from 0 while the camera rests, to 1

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float SAFE_CONTRAST = 0.11;

in vec2 place;
out vec4 pixel;

void main() {
    vec4 lit = texture(light, place / size);
    vec3 ground = lit.rgb;
    vec4 cell = texelFetch(cells, ivec2(place), 0);
    vec2 at = fract(place) - 0.5;

    vec2 from_dot = abs(fract(place / 8.0) - 0.5) * 8.0 - dot_size;
    ground += 0.055 * covered(max(from_dot.x, from_dot.y) * zoom);

    float is_rock = step(cell.a, 0.05), solid = clamp(cell.a * 2.5 - 0.5, 0.0, 1.0), heat = max(cell.a * 2.5 - 1.5, 0.0);
    float outside = from_box(at, vec2(0.44 + 0.3 * is_rock), 0.2) * zoom;
    float inside = covered(outside) * mix(1.0 - 0.8 * covered(outside + 0.15 * zoom), 1.0, max(solid, is_rock));
    vec3 color = cell.rgb + heat * max(0.62 - 9.0 * dot(at, at), 0.0);
#if GLYPHS
    int glyph = int(texelFetch(strokes, ivec2(place), 0).r * 255.0 + 0.5);
    float ink = covered(from_glyph(at / 1.25, glyph) * 1.25 * zoom) * min(float(glyph), 1.0);
    color = cell.rgb;
    inside = mix(max(inside * 0.45, ink), inside * (1.0 - 0.9 * ink), max(solid, is_rock));
#endif
    // Light adds up, so a faint cell fades into the ground and never darkens it.
    vec3 rise = inside * color * (1.0 - ground);
    // A crowd of cells that scrolls past would flash, so there each is only a little brighter than the ground.
    float contrast = dot(rise * (2.0 * ground + rise), LUMINANCE);
    pixel = vec4(ground + rise * mix(1.0, min(SAFE_CONTRAST * (0.5 + 0.5 * solid) / (contrast + 0.001), 1.0), lit.a * scrolling), 1.0);
}
