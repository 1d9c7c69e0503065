// A sprite that is washed, and no more.
uniform sampler2D first;
noperspective in vec2 uv;
noperspective in vec4 color;
noperspective in vec4 wash;
out vec4 result;

void main() {
    vec4 paper = texture(first, uv);
    result = vec4(mix(paper.rgb, wash.rgb * paper.a, wash.a), paper.a) * color;
}
