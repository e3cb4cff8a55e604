#version 330

uniform vec4 view;  // the screen's top-left corner and its size, in texels

in vec2 corner;
out vec2 place;

void main() {
    gl_Position = vec4(corner.x, -corner.y, 0.0, 1.0);
    place = view.xy + (corner * 0.5 + 0.5) * view.zw;
}
