// Places one corner of a quad. `scene/raster.rs` does the same without a GPU.

attribute vec2 hc_unit;    // which corner: 0 or 1 on each axis
attribute vec4 hc_pivots;  // now, and a tick ago
attribute vec4 hc_box;     // corner and size
attribute vec2 hc_angles;  // now, and a tick ago
attribute vec4 hc_source;
attribute vec4 hc_color;
attribute vec2 hc_image_and_effect;

uniform vec4 hc_view;      // top left, and 2 / size
uniform vec4 hc_settings;  // between ticks, steps that a pixel is rounded to, sample nudge, 1 / page size
uniform sampler2D hc_places;

varying vec2 hc_texel;
varying vec4 hc_limits;
varying vec4 hc_tint;
varying vec4 hc_shape;
#ifdef HC_SHADED
varying vec4 hc_frame;
varying float hc_scale;
#endif

void main() {
    vec2 pivot = hc_pivots.xy + (hc_pivots.zw - hc_pivots.xy) * (1.0 - hc_settings.x);
    if (hc_settings.y > 0.0) {
        pivot = floor((pivot + hc_box.xy) * hc_settings.y + 0.5) / hc_settings.y - hc_box.xy;
    }
    float shortest_turn = mod(hc_angles.x - hc_angles.y + 180.0, 360.0) - 180.0;
    float angle = radians(mod(hc_angles.x - shortest_turn * (1.0 - hc_settings.x), 360.0));
    vec2 local = hc_box.xy + hc_unit * hc_box.zw;
    if (angle != 0.0) {
        local = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * local;
    }
    vec2 point = (pivot + local - hc_view.xy - hc_settings.z) * hc_view.zw;

    float row = floor(hc_image_and_effect.x / 256.0);
    vec4 place = floor(texture2D(hc_places, (vec2(hc_image_and_effect.x - row * 256.0, row) + 0.5) / 256.0) * 255.0 + 0.5);
    vec2 origin = place.xz + place.yw * 256.0 + hc_source.xy;
    // An image that is still being uploaded is not drawn.
    gl_Position = place.y == 255.0 ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(point.x - 1.0, 1.0 - point.y, 0.0, 1.0);

    hc_texel = (origin + hc_unit * hc_source.zw) * hc_settings.w;
    hc_limits = vec4(origin + 0.5, origin + hc_source.zw - 0.5) * hc_settings.w;

    float adds = step(32768.0, hc_image_and_effect.y);
    float effect = hc_image_and_effect.y - adds * 32768.0;
    float flash = effect < 256.0 ? effect / 255.0 : 0.0;
    float alpha = hc_color.a / 255.0;
    hc_tint = vec4(hc_color.rgb / 255.0 * (1.0 - flash), 1.0 - adds) * alpha;
    hc_shape = effect < 256.0 ? vec4(0.0, 0.0, 0.0, flash * alpha) : vec4(hc_unit * 2.0 - 1.0, (effect - 256.0) / 32511.0, 0.0);
#ifdef HC_SHADED
    hc_frame = vec4(hc_unit, hc_source.zw);
    hc_scale = hc_settings.w;
#endif
}
