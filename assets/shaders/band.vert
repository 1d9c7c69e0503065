// A band across the whole picture, drawn as a strip of four vertices with no buffer.
uniform vec4 band; // its bottom and top, from -1 to 1
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv.x * 2.0 - 1.0, mix(band.x, band.y, uv.y), 0.0, 1.0);
}
