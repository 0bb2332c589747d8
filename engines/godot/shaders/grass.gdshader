// One layer's grass on a square of one chunk. A tuft finds its place from its number, and stands if the layer is there.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

#include "ground.gdshaderinc"

const int FLOWERS = 1;
const int REEDS = 2;
// Grass thins from this many metres on, as in grass.gd.
const float FULL_METRES = 7.0;
const float THINNING = 1.6;
// The surface's alpha is 128 plus the distance from a road, in these steps for each cell.
const float CODES_A_CELL = 32.0;

uniform int layer;
// The x and z of the square's north-west corner within the chunk, and its side. No uniform may be named like a parameter
// of an included function, since Forward+ would then read the uniform there.
uniform vec3 extent;
// How many tufts it has near the camera.
uniform float tufts;
// Metres from the camera at which the grass ends.
uniform float reach;
uniform int kind;
uniform float blade_height;
uniform vec3 blade_color;
uniform vec3 blossom_color;

varying vec3 albedo;
varying vec3 lit_normal;

float height_at(vec2 cells) {
	ivec2 north_west = ivec2(min(cells, vec2(CELLS - 0.5)));
	vec2 way = cells - vec2(north_west);
	float first = texelFetch(heights, north_west, 0).r;
	float middle = texelFetch(heights, north_west + (way.x > way.y ? ivec2(1, 0) : ivec2(0, 1)), 0).r;
	float last = texelFetch(heights, north_west + ivec2(1), 0).r;
	return cell * (first + max(way.x, way.y) * (middle - first) + min(way.x, way.y) * (last - middle));
}

// Four numbers from 0 to 1.
vec4 chances(int seed, int number) {
	return fract(random_at(ivec2(seed, number)) * vec4(1.0, 64.0, 4096.0, 262144.0));
}

Variety variety_at(vec2 place) {
	vec4 broad = signed_texel(textureLod(noise, place / 512.0, 0.0));
	vec4 fine = signed_texel(textureLod(noise, place / 64.0, 0.0));
	return variety_of(broad, fine, signed_texel(textureLod(noise, place * (7.0 / 64.0), 0.0)));
}

// From 0 on roads, in holes and under water, to 1 away from them.
float verge_at(vec2 cells, float height) {
	float from_road = (255.0 * surface_at(cells, 0.0, 0.0).a - 128.0) / CODES_A_CELL * cell;
	return ease(0.1, 0.9, from_road) * step(0.001, alpha_of_cell(cells)) * (has_sea ? ease(0.02, 0.2, height - sea_level) : 1.0);
}

// How much of the ground shows this layer.
float own_share(Shares shares) {
	Shares own = only_layer(float(layer));
	vec4 low = shares.low * shares.low;
	vec4 high = shares.high * shares.high;
	return (dot(low, own.low) + dot(high, own.high)) / dot(low + high, vec4(1.0));
}

// Tips and some whole blades are drier, and little light reaches the roots. Far blades lose that contrast.
vec3 blade_albedo(vec3 color, float up, float lushness, vec4 chance, float near) {
	float dryness = 0.35 * up * up + 0.6 * (0.45 - lushness) + 0.9 * ease(0.88, 1.0, chance.z);
	color *= mix(vec3(1.0), vec3(1.55, 1.22, 1.05), dryness * (0.3 + 0.7 * min(3.0 * (color.g - color.b) / (color.g + 0.0001), 1.0)));
	return color * mix(1.0, mix(0.28, 1.2, up * (1.5 - 0.5 * up)) * mix(0.8, 1.2, chance.w) * mix(1.1, 0.85, lushness), near);
}

void vertex() {
	int seed = int(random_at(ivec2(corner + extent.xy)) * 65536.0) * 8 + layer;
	vec3 part = VERTEX;
	bool is_head = part.z < 0.0;
	int blade = max(int(part.z), 0);
	vec4 of_tuft = chances(seed, 32 * INSTANCE_ID);
	vec4 of_blade = chances(seed, 32 * INSTANCE_ID + 1 + blade);
	vec4 of_shape = chances(seed, 32 * INSTANCE_ID + 16 + blade);
	// These steps spread any number of the first tufts evenly. A tuft's blades stand around its middle, and lean out.
	vec2 outward = vec2(cos(TAU * of_blade.x), sin(TAU * of_blade.x));
	vec2 middle = float(INSTANCE_ID) * vec2(0.7548777, 0.5698403) + chances(seed, -1).xy;
	vec2 cells = (extent.xy + extent.z * fract(middle + 0.2 * (of_tuft.xy + outward * of_blade.y) / extent.z)) / cell;
	vec3 root = vec3(cells.x * cell, height_at(cells), cells.y * cell);
	vec3 from_eye = (MODEL_MATRIX * vec4(root, 1.0)).xyz - CAMERA_POSITION_WORLD;
	float range = length(from_eye);

	// With distance the later tufts shrink away, and the rest grow wider to cover as much ground.
	float drawn = pow(FULL_METRES / max(range, FULL_METRES), THINNING);
	float growth = ease(drawn, drawn - 0.3 * min(drawn, 1.0 - drawn) - 0.001, float(INSTANCE_ID) / tufts) * ease(reach, 0.6 * reach, range);
	float verge = growth > 0.0 ? verge_at(cells, root.y) : 0.0;
	VERTEX = root;
	if (growth * verge > 0.02) {
		vec3 place = root + vec3(corner.x, 0.0, corner.y);
		vec4 texel = surface_at(cells, 0.0, 0.0);
		vec3 normal = normal_in(texel);
		float openness = 2.0 * texel.z - 1.004;
		Variety variety = variety_at(place.xz);
		float share = own_share(in_patches(shares_at(place, cells, 0.0, normal.y, fray_of(variety, 0.0, openness)), variety));

		// Only the first tufts, which show furthest, have a stalk. Flowers come in drifts.
		bool is_flower = kind == FLOWERS && of_shape.w < (0.4 + 1.2 * variety.fine.x + 0.9 * variety.grain.y);
		bool is_stalk = blade == 0 && float(INSTANCE_ID) < 0.4 * tufts && (is_flower || kind == REEDS);
		growth *= of_tuft.w < share && (is_stalk || !is_head) ? 1.0 : 0.0;
		float lushness = clamp(0.55 + 0.5 * variety.grain.x + 0.35 * variety.fine.y + 0.5 * (of_tuft.z - 0.5), 0.0, 1.0);
		float tall = blade_height * (is_stalk ? 0.95 + 0.35 * of_blade.z : mix(0.5, 1.3, lushness) * mix(0.5, 1.1, of_blade.z));
		tall *= mix(0.5, 1.0, share) * sqrt(verge) * growth;
		float width = (0.012 + 0.015 * sqrt(blade_height)) * mix(0.7, 1.3, of_shape.x) * min(2.0 * growth, 1.0);
		width *= is_stalk ? 0.35 * pow(drawn, -0.3) : pow(drawn, -0.55);

		vec2 wind = vec2(0.16, 0.08) * (1.0 + 0.6 * sin(1.6 * TIME - 0.4 * place.x - 0.2 * place.z + of_blade.y)) + 0.3 * variety.fine.zw;
		vec2 lean = (outward * mix(0.15, 1.1, of_shape.y * of_shape.y) + wind) * (is_stalk ? 0.3 : (kind == REEDS ? 0.5 : 1.0));
		float up = is_head ? 1.0 : part.y;
		vec2 out_by = lean * up * (0.3 + 0.7 * up);
		VERTEX += tall * vec3(out_by.x, up - min(0.42 * dot(lean, lean), 0.55) * up * up * up, out_by.y);
		// Blades turn towards the eye, since one that is seen edge on covers nothing.
		vec3 ahead = normalize(from_eye * mat3(MODEL_MATRIX));
		vec3 across = normalize(vec3(-ahead.z, 0.0, ahead.x) + 0.00001);
		float near = ease(0.85 * reach, 0.15 * reach, range);
		if (!is_head) {
			VERTEX += across * (0.5 * width * part.x * (is_stalk ? 1.0 : 1.0 - 0.55 * up * up));
			vec3 color = blade_color * (layer == 0 ? grass_shift(place.y, normal.y, openness, variety) : vec3(1.0));
			albedo = blade_albedo(color, up, lushness, of_shape, near) * (1.0 + 0.3 * openness);
		} else if (kind == REEDS) {
			VERTEX += across * (part.x * (0.013 * tall + 0.3 * width)) + vec3(0.0, 0.06 * tall * (part.y - 1.2), 0.0);
			albedo = mix(blade_color, vec3(0.085, 0.045, 0.02), near);
		} else {
			float radius = max(0.035 * sqrt(blade_height) * mix(0.7, 1.3, of_shape.x), 0.0015 * range) * growth;
			VERTEX += radius * (across * part.x + normalize(vec3(ahead.x, 0.8, ahead.z)) * part.y);
			albedo = blossom_color * mix(0.8, 1.05, of_blade.w);
		}
		// Near blades catch the light one by one, and far ones are lit as the ground is.
		NORMAL = normalize(normal + normal * vec3(0.8, 0.0, 0.8) * ease(0.85, 1.0, normal.y) + (is_head ? 0.0 : 0.3) * near * vec3(outward.x, 0.0, outward.y));
	}
	lit_normal = mat3(VIEW_MATRIX) * (mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	ALBEDO = output_albedo(albedo);
	// Godot would turn the normal round on a blade's back.
	NORMAL = normalize(lit_normal);
	SPECULAR = 0.0;
}
