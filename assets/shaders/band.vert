// A band across the whole picture, drawn as two triangles with no buffer.
uniform vec4 band; // its bottom and top, from -1 to 1
out vec2 uv;

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    uv = vec2(corner & 1, corner >> 1);
    gl_Position = vec4(uv.x * 2.0 - 1.0, mix(band.x, band.y, uv.y), 0.0, 1.0);
}
