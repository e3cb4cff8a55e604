#version 330

#include "patch.glsl"

uniform float pixels;
uniform vec2 texel, line_strength, strengths;
uniform vec3 background, line_color, major_lines;
uniform vec4 edges, edge_style, dashes;

out Facts {
#include "board_facts.glsl"
} facts;

void main() {
    facts.place = placed();
    facts.texel = texel;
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
