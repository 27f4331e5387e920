// Shades the "light" layer: dark where it is empty, and clear where glows cover it.

uniform vec4 shadow;

const float FULL_GLOW = 0.2; // the alpha in the middle of glow.png
const float BANDS = 6.0;

vec4 shade(vec2 uv) {
    float light = min(pixel(uv).a / FULL_GLOW, 1.0);
    light = floor(light * BANDS + 0.5) / BANDS;
    vec4 firelight = vec4(1.0, 0.7, 0.3, 0.1);
    return vec4(mix(shadow.rgb, firelight.rgb, pow(light, 8.0)), mix(shadow.a, firelight.a, light));
}
