#version 330

#include "forms.glsl"

in vec2 local;
flat in vec4 size, inside, border;

out vec4 color;

void main() {
#ifdef RIM
    float outside = from_box(local, size.xy, size.z), inner = covered(outside + size.w);
    color = inside * inner + border * (covered(outside) - inner);
#else
    color = inside;
#endif
}
