// Puts a patch of the board on screen. With WHOLE, its span is in shares of the screen instead.

uniform vec4 view;     // the screen's top-left corner and its size, as places counted in texels
uniform vec2 lattice;  // its shear and its row height

in vec2 corner;  // of the unit quad
in vec4 span;    // the texels to cover: left, top, right, bottom

// Sets gl_Position, and returns this corner's place.
vec2 placed() {
    vec2 at = mix(span.xy, span.zw, greaterThan(corner, vec2(0.0)));
#ifdef WHOLE
    vec2 share = at;
#else
    vec2 share = (vec2(at.x - lattice.x * at.y, at.y * lattice.y) - view.xy) / view.zw;
    // Left to clip an upright box itself, software GL would cut it into triangles, which are slower.
    if (lattice.x == 0.0) share = clamp(share, 0.0, 1.0);
#endif
    gl_Position = vec4((share * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    return view.xy + view.zw * share;
}
