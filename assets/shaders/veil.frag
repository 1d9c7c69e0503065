// Medium quality's develop.frag: bloom, dusk, vignette and flash as one small picture, to be stretched over the world.
uniform sampler2D first; // from glean.frag
uniform sampler2D second; // the same, blurred
uniform vec4 amounts; // bloom, dusk, and the offset of a tap
uniform vec4 flash;
uniform vec4 vignette;
in vec2 uv;
out vec4 result;

vec3 tap(vec2 side) {
    return texture(second, uv + side * amounts.zw).rgb;
}

void main() {
    vec2 outward = uv * 2.0 - 1.0;
    float corner = dot(outward, outward) * 0.5;
    vec4 near = texture(first, uv);
    vec3 far = (tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1))) * 0.25;
    vec3 bloom = mix(near.rgb, far, 0.72) * amounts.x;
    float room = 1.0 - near.a;
    vec4 rim = vignette * smoothstep(0.15, 1.0, corner);
    float kept = (1.0 - amounts.y * corner * corner) * (1.0 - rim.a);
    result = vec4(bloom / (1.0 + bloom) * (room * room * kept) + rim.rgb + flash.rgb, 1.0 - kept);
}
