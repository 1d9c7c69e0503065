// A sprite that is washed or cut, and no more: marked.frag without its second texture.
uniform sampler2D first;
noperspective in vec2 uv;
noperspective in vec4 color;
noperspective in vec4 wash;
noperspective in vec4 ember;
noperspective in vec3 harm;
out vec4 result;

void main() {
    vec4 paper = texture(first, uv);
    vec3 shade = mix(paper.rgb, wash.rgb * paper.a, wash.a) * color.rgb;
    float opacity = max(color.a, min(max(color.r, max(color.g, color.b)), 1.0));
    float edge = clamp(1.0 - harm.z / 4.5, 0.0, 1.0);
    shade = mix(shade, mix(ember.rgb, vec3(1.0), 0.6 * edge * edge) * (paper.a * opacity), edge * ember.a);
    result = vec4(shade, paper.a * color.a) * clamp(harm.z / (fwidth(harm.z) + 0.0001) + 0.5, 0.0, 1.0);
}
