#version 330
// One direction of a Gaussian blur.

uniform sampler2D picture;
uniform vec2 deviation;  // as a share of the picture

out vec4 pixel;

void main() {
    vec2 at = gl_FragCoord.xy / vec2(textureSize(picture, 0));
    pixel = 0.30 * texture(picture, at);
    pixel += 0.226 * (texture(picture, at + 0.75 * deviation) + texture(picture, at - 0.75 * deviation));
    pixel += 0.098 * (texture(picture, at + 1.5 * deviation) + texture(picture, at - 1.5 * deviation));
    pixel += 0.026 * (texture(picture, at + 2.25 * deviation) + texture(picture, at - 2.25 * deviation));
}
