// What board.vert hands to board.frag. Most could be uniforms, but software GL reads each uniform again for
// every few pixels, which costs a seventh of the frame budget.

vec2 place;
flat float pixels;        // for each texel
flat vec2 strengths;      // of roundness and of marks, which fall to 0 as cells get small
vec3 background;
flat vec3 line_color;
flat vec3 major_lines;    // the place of one crossing, and their spacing
flat vec2 line_strength;  // of the minor lines and of the major ones
flat vec4 edges;          // of a bounded grid: left, top, right, bottom
flat vec4 edge_style;     // its color, and its width in pixels
flat vec4 dashes;         // where one starts along x and y, their spacing, and the share that is drawn
