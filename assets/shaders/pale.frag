// Greys saturated red until it is no longer so, for the flash limit. Luminance stays as it is.
uniform sampler2D first;
in vec2 uv;
out vec4 result;

// Red's largest share of the light. It is saturated from 0.8.
const float REDDEST = 0.72;

void main() {
    vec3 color = texelFetch(first, ivec2(uv * vec2(textureSize(first, 0))), 0).rgb;
    vec3 light = mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    float excess = max(light.r - REDDEST * (light.r + light.g + light.b), 0.0);
    light = mix(light, vec3(luminance), excess / (excess + luminance * (3.0 * REDDEST - 1.0) + 1e-6));
    color = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    // Rounded away from red, or the darkest would round back to it.
    result = vec4(color + sign(excess) * vec3(-0.49, 0.49, 0.49) / 255.0, 1.0);
}
