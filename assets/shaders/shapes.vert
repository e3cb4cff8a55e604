#version 330

uniform vec2 screen;

in vec2 corner;  // of the unit quad; the rest is per shape, in pixels with y down
in vec4 box;     // center, half size
in vec4 form;    // kind, corner radius, border width, angle
in vec4 fill;
in vec4 extra;   // the border's color, an image's place in the atlas, or a glyph's strokes

out vec2 local;
flat out vec2 half_size;
flat out vec4 v_form;
flat out vec4 v_fill;
flat out vec4 v_extra;

void main() {
    local = corner * (box.zw + 1.0);  // one more pixel for the soft edge
    float c = cos(form.w), s = sin(form.w);
    vec2 place = box.xy + mat2(c, s, -s, c) * local;
    gl_Position = vec4((place / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    half_size = box.zw;
    v_form = form;
    v_fill = fill;
    v_extra = extra;
}
