#version 330

// Software GL runs every branch for every pixel, so HEXAGONS and GLYPHS are on only for a batch that has some.

#include "forms.glsl"

uniform sampler2D atlas;
uniform float texel;  // one texel of the atlas in texture coordinates

in vec2 local;
flat in vec2 half_size;
flat in vec4 v_form;
flat in vec4 v_fill;
flat in vec4 v_extra;

out vec4 color;

// The same numbers as in shapes.py.
const float IMAGE = 1.0, TRIANGLE = 2.0, GLOW = 3.0, HEXAGON = 4.0, GLYPH = 5.0;

void main() {
    float kind = v_form.x, radius = v_form.y, border = v_form.z;
    float outside = from_box(local, half_size, radius);
    if (kind == TRIANGLE) {  // pointing along x
        vec2 slope = normalize(vec2(half_size.y, 2.0 * half_size.x));
        outside = max(outside, dot(vec2(local.x - half_size.x, abs(local.y)), slope));
    }
#ifdef HEXAGONS
    if (kind == HEXAGON) outside = from_hexagon(local, half_size.x, radius);
#endif
#ifdef GLYPHS
    if (kind == GLYPH) outside = from_glyph(local * 0.43 / half_size, int(v_extra.x)) * half_size.x / 0.43;
#endif
    float inner = covered(outside + border), rim = covered(outside) - inner;
    float nearness = max(1.0 - length(local / half_size), 0.0);
    vec4 shown = vec4(kind == GLOW ? nearness * nearness : inner);
    if (kind == IMAGE) shown = texture(atlas, (v_extra.xy + local + half_size) * texel);
    color = vec4(v_fill.rgb, 1.0) * v_fill.a * shown + vec4(v_extra.rgb, 1.0) * (v_extra.a * rim);
}
