// A sprite that is washed, torn, eaten or cut. With none of these it gives what plain.frag does.
uniform sampler2D first;
uniform sampler2D second; // red: half the `torn` at which it rips; green: the `eaten` at which it goes
noperspective in vec2 uv;
noperspective in vec4 color;
noperspective in vec4 wash;
noperspective in vec4 ember;
noperspective in vec2 grain;
noperspective in vec3 harm;
out vec4 result;

float unit(float value) {
    return clamp(value, 0.0, 1.0);
}

// How much of this pixel has `depth` above 0.
float inside(float depth) {
    return unit(depth / (fwidth(depth) + 0.0001) + 0.5);
}

void main() {
    vec4 paper = texture(first, uv);
    vec2 weakness = texture(second, grain).rg;
    float brightest = max(paper.r, max(paper.g, paper.b));
    vec3 shade = mix(paper.rgb, wash.rgb * paper.a, wash.a) * color.rgb;
    float opacity = max(color.a, unit(max(color.r, max(color.g, color.b))));
    vec3 fire = ember.rgb * paper.a * opacity;
    vec3 core = mix(ember.rgb, vec3(1.0), 0.6) * paper.a * opacity;

    // A tear has a dark lip, and shows the flame. It stops at the frame, which is too dark to be paper.
    float rip = harm.x - weakness.r * 2.0;
    float tears = unit(harm.x * 20.0) * unit(brightest * 5.0 - 1.0) * (1.0 - wash.a);
    shade *= 1.0 - 0.8 * tears * unit(rip * 5.0 + 1.6);
    vec3 within = mix(shade * 0.4, mix(fire, core, unit(rip * 4.0)), ember.a);
    shade = mix(shade, within, tears * inside(rip));

    float left = weakness.g + 0.02 - harm.y * 1.04;
    float burning = unit(harm.y * 12.0);
    shade *= 1.0 - 0.85 * burning * unit(1.6 - left * 9.0);
    shade = mix(shade, mix(fire, core, unit(1.0 - left * 30.0)), burning * ember.a * unit(1.5 - left * 18.0));

    float edge = unit(1.0 - harm.z / 4.5);
    shade = mix(shade, mix(fire, core, edge * edge), edge * ember.a);

    result = vec4(shade, paper.a * color.a) * inside(left) * inside(harm.z);
}
