#version 330

// Software GL is three times as quick with a shader that does no arithmetic at all.

uniform sampler2D picture;

in vec2 lookup;

out vec4 color;

void main() {
    color = texture(picture, lookup);
}
