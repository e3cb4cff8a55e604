#version 330

// The upper pane has a texel for each cell, as shading.py describes. The pane below it is the glow.
uniform sampler2D board;
uniform vec2 texel;        // one texel in texture coordinates
uniform vec2 glow;         // how far down its pane starts, and its strength
uniform float pixels;      // for each texel
uniform float roundness;   // 0 where cells are too small to have a shape
uniform vec3 background;
uniform vec3 line_color;
uniform vec3 major_lines;  // x and y of one crossing, and the spacing, in texels
uniform vec2 line_strength;

in vec2 place;
out vec4 color;

const vec3 STEEL = vec3(0.27, 0.31, 0.40);

float on_line(vec2 at, float spacing) {
    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing * pixels;
    return max(1.0 - min(away.x, away.y), 0.0);
}

// The cell's color, and how much of this pixel it covers.
vec4 shaped(vec4 cell) {
    int bits = int(cell.a * 255.0 + 0.5);
    float size = float(bits >> 4) / 30.0 + 0.5, shell = float(bits >> 2 & 3);
    float is_coming = float(bits & 1), is_dying = float(bits >> 1 & 1);

    vec2 local = fract(place) - 0.5;
    float radius = 0.2 * size;
    vec2 past = abs(local) - 0.43 * size + radius;
    float outside = (length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius) * pixels;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    cover -= is_coming * 0.92 * clamp(0.5 - outside - max(0.065 * pixels, 1.0), 0.0, 1.0);
    cover *= 1.0 - is_dying * 0.72 * clamp(0.5 - (length(local) - 0.13) * pixels, 0.0, 1.0);

    // Health thickens a pale rim. Armor is a steel plate with a diamond of the cell's color in it.
    float rim = clamp(0.5 + outside + 0.11 * shell * pixels, 0.0, 1.0) * min(shell, 1.0);
    float plate = clamp(0.5 + (abs(local.x) + abs(local.y) - 0.33) * 0.7 * pixels, 0.0, 1.0);
    vec3 rgb = shell == 3.0 ? mix(cell.rgb, STEEL + 0.16 * cell.rgb, plate) : mix(cell.rgb, vec3(1.0), 0.68 * rim);
    return vec4(rgb, mix(1.0, cover, roundness));
}

void main() {
    float line = max(on_line(place, 1.0) * line_strength.x,
                     on_line(place - major_lines.xy, major_lines.z) * line_strength.y);
    vec3 ground = mix(background, line_color, line);
    ground += glow.y * textureLod(board, (place + vec2(0.0, glow.x)) * texel, 0.0).rgb;

    vec4 cell = texelFetch(board, ivec2(place), 0);
    if (cell.r + cell.g + cell.b > 0.0) {
        cell = shaped(cell);
        // A cell's color is already dimmed by how faint it is, so a faint one lets the ground through.
        float opacity = max(cell.r, max(cell.g, cell.b));
        ground = mix(ground, cell.rgb + ground * (1.0 - min(opacity * 1.16, 1.0)), cell.a);
    }
    color = vec4(ground, 1.0);
}
