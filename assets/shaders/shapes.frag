#version 330

uniform sampler2D atlas;

in vec2 local;
flat in vec2 half_size;
flat in vec4 v_form;
flat in vec4 v_fill;
flat in vec4 v_extra;

out vec4 color;

// The same numbers as `Kind` in shapes.py.
const float TEXT = 1.0, TRIANGLE = 2.0, GLOW = 3.0;

void main() {
    float kind = v_form.x, radius = v_form.y, border = v_form.z;
    vec4 fill = vec4(v_fill.rgb, 1.0) * v_fill.a;
    if (kind == TEXT) {
        color = fill * texelFetch(atlas, ivec2(v_extra.xy + local + half_size), 0).r;
        return;
    }
    if (kind == GLOW) {
        float nearness = max(1.0 - length(local / half_size), 0.0);
        color = fill * nearness * nearness;
        return;
    }
    vec2 past = abs(local) - half_size + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    if (kind == TRIANGLE) {  // pointing along x
        vec2 slope = normalize(vec2(half_size.y, 2.0 * half_size.x));
        outside = max(outside, dot(vec2(local.x - half_size.x, abs(local.y)), slope));
    }
    float cover = clamp(0.5 - outside, 0.0, 1.0), inner = clamp(0.5 - outside - border, 0.0, 1.0);
    color = fill * inner + vec4(v_extra.rgb, 1.0) * v_extra.a * (cover - inner);
}
