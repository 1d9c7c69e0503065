// A rectangle of the picture, drawn as two triangles with no buffer.
uniform vec4 bounds; // its bottom left, then its top right, from 0 to 1
out vec2 uv; // of the whole picture

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    uv = mix(bounds.xy, bounds.zw, vec2(corner & 1, corner >> 1));
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
