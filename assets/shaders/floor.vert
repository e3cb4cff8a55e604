#version 330

// A large upright box in two parts: its rim, and its middle, which is all one color and costs far less.

uniform vec2 screen;

in vec3 corner;  // of the unit quad, then 0 for outside of the rim, 1 for inside of it, 2 for the middle
in vec4 box, form, fill, extra;  // as in shapes.vert

out vec2 local;
flat out vec4 size, inside, border;

void main() {
    vec2 half_size = 0.5 * box.zw;
    size = vec4(half_size, clamp(form.y, 0.0, max(min(half_size.x, half_size.y), 0.0)), form.z);
    vec2 middle = max(half_size - (0.3 * size.z + size.w + 1.0), 0.0);
    local = corner.xy * (corner.z > 0.0 ? middle : half_size + 1.0);
    if (corner.z > 1.0 && fill.a == 0.0) local = vec2(0.0);  // The middle of a bare outline is left out.
    gl_Position = vec4(((box.xy + half_size + local) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    inside = vec4(fill.rgb, 1.0) * fill.a;
    border = vec4(extra.rgb, 1.0) * extra.a;
}
