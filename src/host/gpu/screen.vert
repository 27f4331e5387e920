#version 100

attribute vec2 unit;

uniform vec4 area;  // left, bottom, width and height, as fractions of the window

varying vec2 fraction;

void main() {
    fraction = unit;
    gl_Position = vec4((area.xy + unit * area.zw) * 2.0 - 1.0, 0.0, 1.0);
}
