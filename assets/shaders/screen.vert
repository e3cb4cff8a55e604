#version 330

// Covers the screen, and tells each pixel its place in the view.

uniform vec4 view;  // the screen's top-left corner and its size, in the fragment shader's own units

in vec2 in_vert;

out vec2 place;

void main() {
    gl_Position = vec4(in_vert, 0.0, 1.0);
    place = view.xy + view.zw * (0.5 + vec2(0.5, -0.5) * in_vert);
}
