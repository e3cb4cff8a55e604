// What board.vert hands to board.frag. They would be uniforms, but software GL reads each uniform afresh
// for every few pixels, and that took longer than all the drawing.

flat vec2 texel;         // one texel in texture coordinates
flat vec3 origin;        // the place at the screen's bottom-left corner, and a pixel's width, in texels
flat float pixels;       // for each texel
flat vec3 strengths;     // of roundness, marks and glow, which fall to 0 as cells get small
flat vec3 background;
flat vec3 line_color;
flat vec4 major_lines;   // the place of one crossing, the lines in a texel, and their spacing in pixels
flat vec2 line_strength;
flat vec4 edges;         // of a bounded grid: left, top, right, bottom
flat vec4 edge_style;    // its color, and its width in pixels
flat vec4 dashes;        // where one starts along x and y, their spacing, and the share that is drawn
