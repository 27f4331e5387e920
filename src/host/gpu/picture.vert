attribute vec2 hc_unit;
uniform vec4 hc_area;  // left, bottom, width and height, as fractions of the target
varying vec2 hc_uv;

void main() {
    hc_uv = vec2(hc_unit.x, 1.0 - hc_unit.y);
    gl_Position = vec4((hc_area.xy + hc_unit * hc_area.zw) * 2.0 - 1.0, 0.0, 1.0);
}
