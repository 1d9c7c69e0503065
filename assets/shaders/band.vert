// A band across the whole picture, drawn as two triangles with no buffer.
uniform vec4 band; // its bottom and top, from -1 to 1; and those of what it shows, from 0 to 1
out vec2 uv;

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    vec2 side = vec2(corner & 1, corner >> 1);
    uv = vec2(side.x, mix(band.z, band.w, side.y));
    gl_Position = vec4(side.x * 2.0 - 1.0, mix(band.x, band.y, side.y), 0.0, 1.0);
}
