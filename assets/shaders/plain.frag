// Nearly every pixel goes through this, so software drivers depend on its being this short.
uniform sampler2D first;
in vec2 uv;
in vec4 color;
out vec4 result;

void main() {
    result = texture(first, uv) * color;
}
