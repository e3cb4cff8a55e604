#version 330
// One direction of a Gaussian blur.

uniform sampler2D picture;
uniform vec2 deviation;  // as a share of the picture

in vec2 place;
out vec4 pixel;

vec4 pair_at(float away) {
    return texture(picture, place - away * deviation) + texture(picture, place + away * deviation);
}

// Six samples, at so many deviations from the middle. The weights add up to 1.
void main() {
    pixel = 0.298 * pair_at(0.4) + 0.158 * pair_at(1.22) + 0.044 * pair_at(2.04);
}
