// Large areas of plain colour, which would only waste a look into the atlas.
noperspective in vec4 color;
out vec4 result;

void main() {
    result = min(color, 1.0); // as in plain.frag
}
