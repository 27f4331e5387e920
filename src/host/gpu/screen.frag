#version 100
precision highp float;
// Enlarges the game's picture. Each of its pixels is a sharp block, and only a window pixel that
// straddles two blocks is blended, so blocks look even at any scale.

uniform sampler2D picture;
uniform vec4 sizes;  // the picture's size, and window pixels for each of its own

varying vec2 fraction;

void main() {
    vec2 point = fraction * sizes.xy;
    vec2 border = floor(point + 0.5);
    point = border + clamp((point - border) * max(sizes.zw, 1.0), -0.5, 0.5);
    gl_FragColor = vec4(texture2D(picture, point / sizes.xy).rgb, 1.0);
}
