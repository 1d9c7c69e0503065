// Stretches a picture over another.
uniform sampler2D first;
in vec2 uv;
out vec4 result;

void main() {
    result = texture(first, uv);
}
