// The last pass over the world: fringes, bloom, dusk, cloth, vignette, flash and grain.
uniform sampler2D first;
uniform sampler2D second; // the bloom
uniform vec4 amounts; // bloom, fringe, dusk, weave
uniform vec4 view; // the picture's size in view units, and the pixels in one
uniform vec4 flash;
uniform vec4 vignette;
in vec2 uv;
out vec4 result;

float speck(vec2 at) {
    vec2 mixed = fract(at * vec2(0.1031, 0.1137));
    mixed += dot(mixed, mixed.yx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.x) - 0.5;
}

void main() {
    vec2 outward = uv * 2.0 - 1.0;
    float corner = dot(outward, outward) * 0.5;
    vec3 color = texture(first, uv).rgb;
    if (amounts.y > 0.0) {
        // Gathered in the corners, so that the fight stays sharp.
        vec2 split = outward * corner * corner * amounts.y / view.xy;
        color.r = texture(first, uv - split).r;
        color.b = texture(first, uv + split).b;
    }
    // Held back where the picture is bright already, so that paper keeps its print and its colour.
    vec3 bloom = texture(second, uv).rgb * amounts.x;
    float room = 1.0 - max(color.r, max(color.g, color.b));
    color += bloom / (1.0 + bloom) * room * room;
    color *= 1.0 - amounts.z * corner * corner;
    if (amounts.w > 0.0) {
        // Threads are whole pixels wide, or they would beat against them.
        vec2 thread = gl_FragCoord.xy / max(1.0, floor(1.6 * view.z));
        float slub = speck(vec2(floor(thread.x), 7.0)) + speck(vec2(3.0, floor(thread.y)));
        color *= 1.0 + amounts.w * slub * 0.05 * min(view.z, 1.0);
    }
    color = color * (1.0 - vignette.a * smoothstep(0.15, 1.0, corner))
        + vignette.rgb * smoothstep(0.15, 1.0, corner) + flash.rgb;
    // The grain also hides the steps in the sky's shading.
    result = vec4(color + speck(gl_FragCoord.xy) * (1.6 / 255.0), 1.0);
}
