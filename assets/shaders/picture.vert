#version 330

#include "patch.glsl"

uniform vec2 texel;

out vec2 lookup;

void main() {
    vec2 place = placed();
    lookup = vec2(place.x + lattice.x * place.y / lattice.y, place.y / lattice.y) * texel;
}
