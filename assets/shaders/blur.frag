// Blurs one level of bloom into the next.
uniform sampler2D first;
uniform vec4 taps; // their offset; the share of the result that is mixed into what is there
in vec2 uv;
out vec4 result;

vec3 tap(vec2 side) {
    return texture(first, uv + side * taps.xy).rgb;
}

void main() {
    vec3 sum = tap(vec2(0, 0)) + tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    result = vec4(sum * 0.2, 1.0) * taps.z;
}
