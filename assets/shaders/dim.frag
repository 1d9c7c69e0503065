// Lays black over a flash that the flash limit holds back.
uniform sampler2D first;
uniform vec4 inset; // scale, then offset: the middles of the outermost texels lie on the picture's edges
in vec2 uv;
out vec4 result;

void main() {
    result = vec4(0.0, 0.0, 0.0, texture(first, uv * inset.xy + inset.zw).a);
}
