// One layer's grass on a square of one chunk. A tuft finds its place from its number, and stands if the layer is there.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

#include "ground.gdshaderinc"

const int FLOWERS = 1;
const int REEDS = 2;
// Grass thins from this many metres on, as in grass.gd.
const float FULL_METRES = 10.0;

uniform int layer;
// The x and z of its north-west corner within the chunk, and its side.
uniform vec3 square;
// How many tufts it has near the camera.
uniform float tufts;
// Metres from the camera at which the grass ends.
uniform float reach;
uniform int kind;
uniform float blade_height;
uniform vec3 blade_color;
uniform vec3 blossom_color;

varying vec3 albedo;
varying vec3 upward;
// The way up the blade at which its head starts, and the way up here.
varying vec2 head;

float height_at(vec2 cells) {
	ivec2 north_west = ivec2(min(cells, vec2(CELLS - 0.5)));
	vec2 way = cells - vec2(north_west);
	float first = texelFetch(heights, north_west, 0).r;
	float middle = texelFetch(heights, north_west + (way.x > way.y ? ivec2(1, 0) : ivec2(0, 1)), 0).r;
	float last = texelFetch(heights, north_west + ivec2(1), 0).r;
	return cell * (first + max(way.x, way.y) * (middle - first) + min(way.x, way.y) * (last - middle));
}

vec2 random_pair(int seed, int number) {
	return fract(random_at(ivec2(seed, number)) * vec2(1.0, 4096.0));
}

void vertex() {
	int seed = int(random_at(ivec2(corner + square.xy)) * 65536.0) * 8 + layer;
	// Any first so many points of this sequence lie evenly, so far grass is near grass with tufts left out.
	vec2 spread = fract(float(INSTANCE_ID) * vec2(0.7548777, 0.5698403) + random_pair(seed, -1) + 0.02 * random_pair(seed, 16 * INSTANCE_ID));
	vec2 cells = (square.xy + spread * square.z) / cell;
	vec3 root = vec3(cells.x * cell, height_at(cells), cells.y * cell);
	vec3 place = root + vec3(corner.x, 0.0, corner.y);
	vec4 texel = surface_at(cells, 0.0, 0.0);
	vec3 normal = normal_in(texel);
	Shares shares = shares_at(place, cells, 0.0, normal.y, vec3(0.0));
	Shares own = only_layer(float(layer));
	float weight = dot(shares.low, own.low) + dot(shares.high, own.high);
	vec2 luck = random_pair(seed, 16 * INSTANCE_ID + 1);

	float range = distance((MODEL_MATRIX * vec4(root, 1.0)).xyz, CAMERA_POSITION_WORLD);
	float density = pow(FULL_METRES / max(range, FULL_METRES), 1.5);
	float size = ease(0.0, 0.2, weight - 0.25 - 0.55 * luck.x) * ease(reach, 0.7 * reach, range);
	size *= ease(density, 0.8 * density, float(INSTANCE_ID) / tufts);
	if (alpha_of_cell(cells) < 1.0 || (has_sea && root.y < sea_level + 0.1)) {
		size = 0.0;
	}

	vec4 broad = 2.0 * textureLod(noise, place.xz / 512.0, 0.0) - 1.004;
	vec4 fine = 2.0 * textureLod(noise, place.xz / 64.0, 0.0) - 1.004;
	vec2 blade = random_pair(seed, 16 * INSTANCE_ID + 2 + int(VERTEX.z));
	bool has_head = kind == REEDS ? VERTEX.z < 2.0 : (kind == FLOWERS && VERTEX.z < 1.0 && luck.y + 0.6 * fine.y > 0.6);
	float way = VERTEX.y;
	float height = blade_height * size * (has_head ? 1.1 : mix(0.45, 1.0, blade.y) * (0.85 + 0.3 * fine.y));
	float angle = TAU * (VERTEX.z + blade.x) / 8.0;
	vec3 outward = vec3(cos(angle), 0.0, sin(angle));
	float wind = 0.08 * sin(1.6 * TIME + 0.4 * place.x + 0.25 * place.z + blade.x);
	vec3 lean = outward * (kind == REEDS || has_head ? 0.12 : mix(0.15, 0.7, blade.x)) + vec3(wind, 0.0, 0.5 * wind);
	// Fewer and wider blades cover as much.
	float width = (0.006 + 0.012 * blade_height) * size / sqrt(density);
	if (has_head && way > 0.5) {
		way = mix(kind == REEDS ? 0.72 : 0.85, 1.0, way);
		width *= kind == REEDS ? 1.0 : 2.2;
	} else {
		width *= has_head ? 0.1 : 1.0 - 0.5 * way;
	}
	head = vec2(has_head ? (kind == REEDS ? 0.76 : 0.88) : 2.0, way);
	VERTEX = root + outward * (0.14 * size * blade.y) + height * (vec3(0.0, way, 0.0) + lean * way * way) + outward.zyx * vec3(-1.0, 0.0, 1.0) * (width * VERTEX.x);

	vec3 shift = layer == 0 ? grass_shift(place.y, normal.y, 2.0 * texel.z - 1.004, broad, fine, 0.0) : vec3(1.0);
	albedo = blade_color * shift * mix(0.55, 1.3, way) * mix(0.85, 1.15, luck.y);
	// Grass is lit as the ground under it is, whichever way a blade faces.
	upward = normalize(mat3(VIEW_MATRIX) * (mat3(MODEL_MATRIX) * (normal + 0.25 * outward)));
	NORMAL = normal;
}

void fragment() {
	vec3 head_color = kind == REEDS ? vec3(0.09, 0.05, 0.025) : blossom_color;
	ALBEDO = output_albedo(head.y > head.x ? head_color : albedo);
	NORMAL = upward;
	SPECULAR = 0.0;
}
