#version 330

// Covers the screen as screen.vert does, and passes the uniforms on.

uniform float pixels;
uniform vec2 strengths, line_strength;
uniform vec3 background, horizon, line_color, major_lines;
uniform vec4 view, edges, edge_style, dashes;

in vec2 in_vert;

out Inputs {
#include :shaders:board_inputs.glsl
} inputs;

void main() {
    gl_Position = vec4(in_vert, 0.0, 1.0);
    inputs.place = view.xy + view.zw * (0.5 + vec2(0.5, -0.5) * in_vert);
    inputs.pixels = pixels;
    inputs.strengths = strengths;
    inputs.background = mix(background, horizon, 0.5 + 0.15 * in_vert.x - 0.35 * in_vert.y);
    inputs.line_color = line_color;
    inputs.major_lines = major_lines;
    inputs.line_strength = line_strength;
    inputs.edges = edges;
    inputs.edge_style = edge_style;
    inputs.dashes = dashes;
}
