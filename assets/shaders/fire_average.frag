#version 330
// A running average of the burning cells: their color, times their share of each texel, which is in alpha.

uniform sampler2D kinds;    // one texel a cell
uniform sampler2D codes;
uniform sampler2D palette;
uniform sampler2D before;   // the last average
uniform vec2 shift;         // how far the frame has moved since, as a share of it
uniform vec2 shares;        // of the way to the present that it rises, and that it falls

in vec2 place;
out vec4 pixel;

vec4 burning_at(vec2 at) {
    float kind = texture(kinds, at).r * 255.0;
    return texelFetch(palette, ivec2(texture(codes, at).r * 255.0 + 0.5, 0), 0) * step(1.5, kind) * step(kind, 3.5);
}

void main() {
    vec2 at = place, apart = 0.25 / vec2(textureSize(before, 0));
    vec4 now = burning_at(at - apart) + burning_at(at + apart);
    now = (now + burning_at(at + vec2(apart.x, -apart.y)) + burning_at(at + vec2(-apart.x, apart.y))) / 4.0;
    vec4 past = texture(before, at + shift);
    pixel = mix(past, now, now.a > past.a ? shares.x : shares.y);
}
