#version 330
// One direction of a Gaussian blur.

uniform sampler2D picture;
uniform vec2 deviation;  // as a share of the picture

in vec2 place;
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
    for (float away = -2.375; away < 2.5; away += 0.475) {
        pixel += 0.191 * exp(-away * away / 2.0) * texture(picture, place + away * deviation);
    }
}
