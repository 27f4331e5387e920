#version 100
precision highp float;

uniform sampler2D page;

varying vec2 texel;
varying vec4 limits;   // a frame never samples its neighbours
varying vec4 tint;
varying vec3 ellipse;  // the point in the unit circle, and the hole's radius

void main() {
    float radius = length(ellipse.xy);
    float inside = step(radius, 1.0) * step(ellipse.z, radius);
    gl_FragColor = texture2D(page, clamp(texel, limits.xy, limits.zw)) * tint * inside;
}
