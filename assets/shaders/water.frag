// Adds a rippled reflection to the river.
uniform sampler2D first;
uniform vec4 span; // the rows of `first` seen at the water's top and bottom; the water's width and height
uniform vec4 flow; // ripple as a share of the width; scroll; seconds
uniform vec4 tint;
in vec2 uv;
out vec4 result;

// Close to a sine of `turns`, and far cheaper without a graphics card.
vec4 waves(vec4 turns) {
    vec4 side = fract(turns) * 2.0 - 1.0;
    return 4.0 * side * (1.0 - abs(side));
}

void main() {
    float near = 1.0 - uv.y;
    // Ripples widen as they come nearer.
    float x = uv.x * span.z + flow.y;
    float y = span.w * near * (1.5 - 0.5 * near);
    vec4 wave = waves(
        y * vec4(0.071, 0.173, 0.043, 0.119) + x * vec4(0.0023, -0.0061, -0.0037, 0.0094)
        + flow.z * vec4(-0.45, 0.7, 0.25, -0.55));
    float push = (wave.x + 0.5 * wave.y * wave.z + 0.3 * wave.w) * (0.2 + near);
    float row = mix(span.x, span.y, near + 0.018 * wave.w * wave.z);
    vec3 seen = texture(first, vec2(uv.x + push * flow.x, row)).rgb;
    // Water gives back lights far more than the dark around them, and most from its crests.
    float crest = 0.8 + 0.25 * wave.y + 0.2 * wave.w * wave.x;
    float bright = 0.45 + 0.6 * max(seen.r, max(seen.g, seen.b));
    float fade = min(near * 16.0, 1.0) * (1.0 - 0.45 * near) * clamp((1.0 - row) * 8.0, 0.0, 1.0);
    result = vec4(seen * tint.rgb * (bright * crest * fade), 0.0);
}
