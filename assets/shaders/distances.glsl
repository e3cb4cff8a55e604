// Distances from a shape's outline, negative inside it. Both the board and the painter use them.

const float SIN_60 = 0.8660254;

// How much of a pixel a shape covers, given the distance in pixels.
float covered(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}

float from_box(vec2 at, vec2 half_size, float radius) {
    vec2 past = abs(at) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// It has a point at the top.
float from_hexagon(vec2 at, float half_width, float radius) {
    at = abs(at);
    vec2 slanted = vec2(0.5 * at.x + SIN_60 * at.y, abs(SIN_60 * at.x - 0.5 * at.y));
    vec2 by_side = slanted.x > at.x ? slanted : at;  // across the nearest side, and along it
    float inner = half_width - radius;
    vec2 past = by_side - vec2(inner, inner * 0.5 / SIN_60);
    return (past.y > 0.0 ? length(past) : past.x) - radius;
}

// Glyphs mix as the paints do: red is a dash, yellow an upright and blue a ring, so orange is a cross.
// `strokes` has a bit for each, as in theme.py, and `at` is in cell widths.
float from_glyph(vec2 at, int strokes) {
    vec2 past = max(abs(at) - 0.235, 0.0);
    float dash = (strokes & 1) != 0 ? length(vec2(past.x, at.y)) : 9.0;
    float upright = (strokes & 2) != 0 ? length(vec2(at.x, past.y)) : 9.0;
    float ring = (strokes & 4) != 0 ? abs(length(at) - 0.235) : 9.0;
    return min(min(dash, upright), ring) - (strokes > 4 ? 0.047 : 0.06);
}
