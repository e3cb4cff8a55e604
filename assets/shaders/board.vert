#version 330

uniform vec4 view;    // the screen's top-left corner and its size, as places counted in texels
uniform vec2 lattice; // the lattice's shear and row height

in vec2 corner;  // of the unit quad
in vec4 span;  // the texels to cover: left, top, right, bottom

void main() {
    vec2 at = mix(span.xy, span.zw, corner * 0.5 + 0.5);
    vec2 place = vec2(at.x - lattice.x * at.y, at.y * lattice.y);
    gl_Position = vec4(((place - view.xy) / view.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
