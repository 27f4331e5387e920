precision highp float;

// Enlarges a picture. Each of its pixels is a sharp block, and only a pixel of the target that
// straddles two blocks is blended, so blocks look even at any scale.

uniform sampler2D hc_picture;
uniform vec4 hc_sizes;  // the picture's size, the target's pixels for each of its own, and its own for each of the game's
varying vec2 hc_uv;

vec4 hc_sample(vec2 uv) {
    vec2 point = vec2(uv.x, 1.0 - uv.y) * hc_sizes.xy;
    vec2 border = floor(point + 0.5);
    point = border + clamp((point - border) * max(hc_sizes.z, 1.0), -0.5, 0.5);
    return texture2D(hc_picture, point / hc_sizes.xy);
}

#ifdef HC_SHADED
uniform float time;
vec2 size;
vec4 shade(vec2 uv);

vec4 pixel(vec2 uv) {
    vec4 color = hc_sample(uv);
    // Added light has colour and no alpha.
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(color.rgb / max(alpha, 0.0001), alpha);
}

void main() {
    size = hc_sizes.xy / hc_sizes.w;
    vec4 color = clamp(shade(hc_uv), 0.0, 1.0);
    gl_FragColor = vec4(color.rgb * color.a, color.a);
}
#else
void main() {
    gl_FragColor = hc_sample(hc_uv);
}
#endif
