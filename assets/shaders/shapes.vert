#version 330

// Whatever is the same all over a shape is worked out here, once, and not for each pixel.

#include :shaders:shape_kinds.glsl

uniform vec2 screen;
uniform sampler2D atlas;

in vec2 corner;  // of the unit quad; the rest is per shape, in pixels with y down
in vec4 box;     // top-left corner, size
in vec4 form;    // kind, corner radius, border width, angle
in vec4 fill;
in vec4 extra;   // the border's color, an image's place in the atlas and its texels per pixel, or a glyph's strokes

out vec4 local;          // from the center; then the place in the atlas
flat out vec4 size;      // half of the width and the height, the corner radius, the border width
flat out vec4 slope;     // a triangle's slanting sides, as a normal and an offset; then the kind
flat out vec4 inside;    // premultiplied colors
flat out vec4 border;

void main() {
    vec2 half_size = 0.5 * box.zw;
    float kind = form.x, c = cos(form.w), s = sin(form.w);
    vec2 from_center = corner * (half_size + 1.0);  // one more pixel for the soft edge
    vec2 place = box.xy + half_size + mat2(c, s, -s, c) * from_center;
    gl_Position = vec4((place / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    vec2 texel = extra.xy + extra.z * (from_center + half_size);
    local = vec4(from_center, kind == IMAGE || kind == TEXT ? texel / textureSize(atlas, 0) : vec2(0.0));
    size = vec4(half_size, clamp(form.y, 0.0, max(min(half_size.x, half_size.y), 0.0)), form.z);
    slope = vec4(0.0, 0.0, -1e9, kind);
    if (kind == TRIANGLE) {  // pointing along x
        slope.xy = normalize(vec2(half_size.y, box.z));
        slope.z = -half_size.x * slope.x;
    }
    if (kind == GLOW) slope.x = 1.0 / half_size.x;
    if (kind == GLYPH) slope.xy = vec2(0.43 / half_size.x, extra.x);
    inside = vec4(fill.rgb, 1.0) * fill.a;
    border = vec4(extra.rgb, 1.0) * extra.a;
}
