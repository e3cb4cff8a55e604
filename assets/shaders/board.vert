#version 330

uniform vec4 view;     // the screen's top-left corner and its size, as places counted in texels
uniform vec2 lattice;  // its shear and its row height

uniform float pixels;
uniform vec2 texel, line_strength;
uniform vec3 strengths, background, line_color, major_lines;
uniform vec4 edges, edge_style, dashes;

in vec2 corner;  // of the unit quad
in vec4 span;    // the texels to cover: left, top, right, bottom

out Facts {
#include "board_facts.glsl"
} facts;

void main() {
    vec2 at = mix(span.xy, span.zw, corner * 0.5 + 0.5);
    vec2 place = vec2(at.x - lattice.x * at.y, at.y * lattice.y);
    gl_Position = vec4(((place - view.xy) / view.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    facts.texel = texel;
    facts.origin = vec3(view.x, view.y + view.w, 1.0 / pixels);
    facts.pixels = pixels;
    facts.strengths = strengths;
    facts.background = background;
    facts.line_color = line_color;
    facts.major_lines = vec4(major_lines.xy, 1.0 / major_lines.z, major_lines.z * pixels);
    facts.line_strength = line_strength;
    facts.edges = edges;
    facts.edge_style = edge_style;
    facts.dashes = dashes;
}
