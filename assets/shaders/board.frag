#version 330

// Software GL runs both sides of every `if` for every pixel, so what a frame does not need is left out
// by these switches, which board_renderer.py sets:
//   HEXAGONAL, BOUNDED  the kind of grid
//   GROUND              the lines, and what lies between them
//   BLOCKS              cells too small to have a shape
//   SHAPES              rounded cells, of different SIZES or with MARKS and GLYPHS on them
//   OVER_GLOW           the ground is added to a glow that is there already

#include "forms.glsl"

uniform sampler2D cells, glyphs;  // a texel for each cell, as shading.py describes

in Facts {
#include "board_facts.glsl"
};

out vec4 color;

const vec3 STEEL = vec3(0.27, 0.31, 0.40);
const int COMING = 1, DOOMED = 2, DECAYING = 3, CORE = 4, ARMOR = 3;  // as in texels.py

#ifdef HEXAGONAL
const float ROW = SIN_60;
const vec2 CORNER = vec2(0.43, -0.25);

vec2 coordinates_of(vec2 place) {
    return vec2(place.x + place.y * (0.5 / ROW), place.y * (1.0 / ROW));
}

// Every other row's centers make a grid of rectangles, so the nearest center is on one of two such grids.
vec2 from_center(vec2 place) {
    const vec2 REPEAT = vec2(1.0, 2.0 * ROW);
    vec2 at = (place - vec2(0.25, 0.5 * ROW)) * (1.0 / REPEAT);
    vec2 even = (fract(at + 0.5) - 0.5) * REPEAT, odd = (fract(at) - 0.5) * REPEAT;
    return dot(even, even) < dot(odd, odd) ? even : odd;
}

float from_lines(vec2 place) {
    vec2 at = abs(from_center(place));
    return 0.5 - max(at.x, 0.5 * at.x + ROW * at.y);
}

float from_cell(vec2 at, float size, float radius) {
    return from_hexagon(at, 0.445 * size, min(0.8 * radius, 0.445) * size);
}

float cover_of_plain(vec2 at, float size) {
    return covered(from_cell(at, size, 0.2) * pixels);
}

vec2 texel_at(vec2 place) {
    return coordinates_of(place - from_center(place));
}
#else
const float ROW = 1.0;
const vec2 CORNER = vec2(0.37, -0.37);

vec2 coordinates_of(vec2 place) {
    return place;
}

vec2 from_center(vec2 place) {
    return fract(place) - 0.5;
}

float from_lines(vec2 place) {
    vec2 at = abs(from_center(place));
    return 0.5 - max(at.x, at.y);
}

float from_cell(vec2 at, float size, float radius) {
    return from_box(at, vec2(0.43 * size), min(radius, 0.43) * size);
}

// Near the outline a squared distance does as well as the true one, and costs less.
float cover_of_plain(vec2 at, float size) {
    const float RADIUS = 0.2;
    vec2 past = abs(at) - (0.43 * size - RADIUS);
    past += abs(past);  // twice as far, or 0 within the corners' centers
    return covered((dot(past, past) * (0.125 / RADIUS) - 0.5 * RADIUS) * pixels);
}

vec2 texel_at(vec2 place) {
    return place;
}
#endif

vec3 ground_at(vec2 place) {
    float minor = 1.0 - from_lines(place) * pixels;
    float major = 1.0 - from_lines((place - major_lines.xy) * major_lines.z) * major_lines.w;
    return mix(background, line_color, max(max(minor * line_strength.x, major * line_strength.y), 0.0));
}

// Outside a bounded grid it is dark. A plane's edge is solid, and a torus's is dashed, as life passes it.
vec3 bounded(vec3 ground, vec2 at) {
    vec2 past = max(edges.xy - at, at - edges.zw) * (ROW * pixels);
    float outside = max(past.x, past.y);
    float along = past.x > past.y ? at.y - dashes.y : at.x - dashes.x;
    float dash = covered((abs(fract(along / dashes.z) - 0.5) - 0.5 * dashes.w) * dashes.z * pixels);
    ground = mix(0.42 * background, ground, covered(outside));
    return mix(ground, edge_style.rgb, dash * covered(abs(outside - 0.5 * edge_style.a) - 0.5 * edge_style.a));
}

// The cell's color, and how much of this pixel it covers.
vec4 shaped(vec4 cell, vec2 local, vec2 lookup) {
    vec3 rgb = cell.rgb;
#if !defined(MARKS) && !defined(SIZES)
    float cover = cover_of_plain(local, 1.0);
#elif !defined(MARKS)
    float cover = cover_of_plain(local, cell.a * (0.5 * 255.0 / 224.0) + 0.5);
#else
    int bits = int(cell.a * 255.0 + 0.5), shell = bits >> 3 & 3, mark = bits & 7;
    float size = float(bits >> 5) * (0.5 / 7.0) + 0.5;
    float outside = from_cell(local, size, mark == DECAYING ? 1.0 : 0.2) * pixels;
    float cover = covered(outside);
    if (mark == COMING) cover -= 0.92 * covered(outside + max(0.065 * pixels, 1.0));
    if (mark == CORE) {
        vec3 bright = rgb * (0.96 / max(max(rgb.r, rgb.g), max(rgb.b, 0.004)));
        rgb = mix(rgb, bright, strengths.y * covered((length(local) - 0.21) * pixels));
    }
    // Health thickens a pale rim. Armor is a steel plate with the cell's color showing in its middle.
    float rim = shell == 0 ? 0.0 : 1.0 - covered(outside + 0.11 * float(shell) * pixels);
#ifdef GLYPHS
    int strokes = int(texture(glyphs, lookup).r * 255.0 + 0.5);
    float ink = strengths.y * covered(from_glyph(local / size, strokes) * size * pixels);
    float inlay = strokes == 0 ? covered((abs(local.x) + abs(local.y) - 0.33) * 0.7 * pixels) : ink;
    if (shell == ARMOR) rgb = mix(rgb, vec3(1.0), 0.4 * ink);  // A thin line of blue is lost on steel.
    if (mark == COMING) cover = max(cover, ink);
    else if (shell != ARMOR) cover *= 1.0 - 0.9 * ink, rim *= 1.0 - ink;
    // The glyph has the middle, so a cell about to die has a corner bitten off.
    if (mark == DOOMED) cover *= 1.0 - covered((length(local - CORNER) - 0.2) * pixels);
#else
    float inlay = covered((abs(local.x) + abs(local.y) - 0.33) * 0.7 * pixels);
    if (mark == DOOMED) cover *= 1.0 - 0.72 * covered((length(local) - 0.13) * pixels);
#endif
    rgb = shell == ARMOR ? mix(STEEL + 0.16 * rgb, rgb, inlay) : mix(rgb, vec3(1.0), 0.68 * rim);
#endif
    return vec4(rgb, mix(1.0, cover, strengths.x));
}

// A cell's color is already dimmed by how faint it is, so a faint one lets the ground through.
vec4 premultiplied(vec3 faint, vec4 shown) {
    return vec4(shown.rgb, clamp(0.6 * (faint.r + faint.g + faint.b), 0.0, 1.0)) * shown.a;
}

void main() {
#if defined(SHAPES)
    vec2 local = from_center(place), lookup = texel_at(place) * texel;
    vec4 cell = texture(cells, lookup);
    color = premultiplied(cell.rgb, shaped(cell, local, lookup));
#elif defined(BLOCKS)
    vec3 block = texture(cells, coordinates_of(place) * texel).rgb;
    color = premultiplied(block, vec4(block, 1.0));
#else
    color = vec4(0.0);
#endif

#ifdef GROUND
    vec3 ground = ground_at(place);
#ifdef BOUNDED
    ground = bounded(ground, coordinates_of(place));
#endif
    color.rgb += ground * (1.0 - color.a);
#ifndef OVER_GLOW
    color.a = 1.0;
#endif
#endif
}
