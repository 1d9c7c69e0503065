// Nearly every pixel goes through this, so software drivers depend on its being this short.
uniform sampler2D first;
noperspective in vec2 uv;
noperspective in vec4 color;
out vec4 result;

void main() {
    // The `min` keeps it off the 8-bit fast path of Mesa 22's software driver, which takes `uv` for `color`.
    result = min(texture(first, uv) * color, 1.0);
}
