// bright.frag for medium quality, with half the taps. Alpha is how bright the picture is there already.
uniform sampler2D first;
uniform vec4 taps; // their offset
in vec2 uv;
out vec4 result;

vec4 bright(vec2 at) {
    vec3 color = texture(first, at).rgb;
    float brightest = max(color.r, max(color.g, color.b));
    return vec4(color * color * smoothstep(0.3, 0.9, brightest), brightest);
}

void main() {
    vec4 one = bright(uv - taps.xy);
    vec4 other = bright(uv + taps.xy);
    result = vec4((one.rgb + other.rgb) * 0.5, max(one.a, other.a));
}
