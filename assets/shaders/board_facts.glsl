// What board.vert hands to board.frag. Most would be uniforms, but software GL reads each uniform afresh
// for every few pixels, and that took longer than all the drawing.

noperspective vec2 place;  // in texels
flat vec2 texel;           // one texel in texture coordinates
flat float pixels;         // for each texel
flat vec2 strengths;       // of roundness and of marks, which fall to 0 as cells get small
flat vec3 background;
flat vec3 line_color;
flat vec4 major_lines;     // the place of one crossing, the lines in a texel, and their spacing in pixels
flat vec2 line_strength;
flat vec4 edges;           // of a bounded grid: left, top, right, bottom
flat vec4 edge_style;      // its color, and its width in pixels
flat vec4 dashes;          // where one starts along x and y, their spacing, and the share that is drawn
