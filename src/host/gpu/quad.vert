#version 100
// Places one corner of a quad. `scene/raster.rs` does the same without a GPU.

attribute vec2 unit;    // which corner: 0 or 1 on each axis
attribute vec4 pivots;  // now, and a tick ago
attribute vec4 box;     // corner and size
attribute vec2 angles;  // now, and a tick ago
attribute vec4 source;
attribute vec4 color;
attribute vec2 image_and_shape;

uniform vec4 view;      // top left, and 2 / size
uniform vec4 settings;  // between ticks, steps that a pixel is rounded to, sample nudge, 1 / page size
uniform sampler2D places;

varying vec2 texel;
varying vec4 limits;
varying vec4 tint;
varying vec3 ellipse;

void main() {
    vec2 pivot = pivots.xy + (pivots.zw - pivots.xy) * (1.0 - settings.x);
    if (settings.y > 0.0) {
        pivot = floor((pivot + box.xy) * settings.y + 0.5) / settings.y - box.xy;
    }
    float shortest_turn = mod(angles.x - angles.y + 180.0, 360.0) - 180.0;
    float angle = radians(mod(angles.x - shortest_turn * (1.0 - settings.x), 360.0));
    vec2 local = box.xy + unit * box.zw;
    if (angle != 0.0) {
        local = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * local;
    }
    vec2 point = (pivot + local - view.xy - settings.z) * view.zw;

    float row = floor(image_and_shape.x / 256.0);
    vec4 place = floor(texture2D(places, (vec2(image_and_shape.x - row * 256.0, row) + 0.5) / 256.0) * 255.0 + 0.5);
    vec2 origin = place.xz + place.yw * 256.0 + source.xy;
    // An image that is still being uploaded is not drawn.
    gl_Position = place.y == 255.0 ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(point.x - 1.0, 1.0 - point.y, 0.0, 1.0);

    texel = (origin + unit * source.zw) * settings.w;
    limits = vec4(origin + 0.5, origin + source.zw - 0.5) * settings.w;
    tint = vec4(color.rgb * color.a / 255.0, color.a) / 255.0;
    ellipse = image_and_shape.y == 0.0 ? vec3(0.0) : vec3(unit * 2.0 - 1.0, (image_and_shape.y - 1.0) / 65534.0);
}
