// Places the frame's mesh. The attributes are the fields of the renderer's `Vertex`.
layout(location = 0) in vec4 in_place;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec4 in_wash;
layout(location = 3) in vec4 in_ember;
layout(location = 4) in vec2 in_grain;
layout(location = 5) in vec2 in_harm;
uniform vec4 to_clip; // scale, then offset
noperspective out vec2 uv;
noperspective out vec4 color;
noperspective out vec4 wash;
noperspective out vec4 ember;
noperspective out vec2 grain;
noperspective out vec3 harm; // torn, eaten, and the distance to the kept side of a cut

void main() {
    uv = in_place.zw;
    color = in_color;
    wash = in_wash;
    ember = in_ember;
    grain = in_grain / (8.0 * 140.0); // the damage tile spans 140 units
    int damage = int(in_harm.y);
    harm = vec3(vec2(damage & 255, (damage >> 8) & 255) / 255.0, in_harm.x / 16.0);
    gl_Position = vec4(in_place.xy * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
