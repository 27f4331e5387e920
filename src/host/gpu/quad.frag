precision highp float;

uniform sampler2D hc_page;

varying vec2 hc_texel;
varying vec4 hc_limits;   // a frame never samples its neighbours
varying vec4 hc_tint;
varying vec4 hc_shape;    // the point in the unit circle, the hole's radius, and the flash

vec4 hc_sample(vec2 texel) {
    return texture2D(hc_page, clamp(texel, hc_limits.xy, hc_limits.zw));
}

#ifdef HC_SHADED
uniform float time;
varying vec4 hc_frame;    // the point in it, and its size
varying float hc_scale;   // 1 / page size
vec2 size;
vec4 shade(vec2 uv);

vec4 pixel(vec2 uv) {
    vec4 color = hc_sample(hc_texel + (uv - hc_frame.xy) * hc_frame.zw * hc_scale);
    vec2 inside = step(abs(uv - 0.5), vec2(0.5));
    return vec4(color.rgb / max(color.a, 0.0001), color.a) * inside.x * inside.y;
}
#endif

void main() {
#ifdef HC_SHADED
    size = hc_frame.zw;
    vec4 color = clamp(shade(hc_frame.xy), 0.0, 1.0);
    color.rgb *= color.a;
#else
    vec4 color = hc_sample(hc_texel);
#endif
    float radius = length(hc_shape.xy);
    float inside = step(radius, 1.0) * step(hc_shape.z, radius);
    gl_FragColor = (color * hc_tint + vec4(vec3(color.a * hc_shape.w), 0.0)) * inside;
}
