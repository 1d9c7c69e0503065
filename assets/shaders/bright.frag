// Shrinks the picture and keeps what is bright enough to bloom.
uniform sampler2D first;
uniform vec4 taps; // their offset
in vec2 uv;
out vec4 result;

vec3 bright(vec2 side) {
    vec3 color = texture(first, uv + side * taps.xy).rgb;
    // Squared, as light is, so that a halo has its lantern's hue and is not a white haze.
    return color * color * smoothstep(0.3, 0.9, max(color.r, max(color.g, color.b)));
}

void main() {
    vec3 sum = bright(vec2(-1, -1)) + bright(vec2(1, -1)) + bright(vec2(-1, 1)) + bright(vec2(1, 1));
    result = vec4(sum * 0.25, 1.0);
}
