// One chunk's ground, and which layers cover it. A place is in the world's metres, whatever the level's transform.
#include "common.gdshaderinc"

const float CELLS = 128.0;
// The surface's pictures run on this many texels into each neighbour.
const float MARGIN = 4.0;

// In cells.
uniform highp sampler2D heights : filter_nearest, repeat_disable;
// The normal's x and z, the openness, and an alpha that is 0 in a hole and low where no grass grows. Then
// the hand paint of layers 0-3 and 4-7.
uniform sampler2DArray surface : filter_linear_mipmap, repeat_disable;
uniform bool is_painted;
// The x and z of the north-west corner, and the metres between vertices.
uniform vec2 corner;
uniform float cell = 1.0;

uniform bool has_sea;
uniform float sea_level;
uniform float snow_line;
uniform float rock_shift;
uniform float shore_level;
uniform int rule_count;
// Three entries a rule: its limits, its gains, and its wander and layer.
uniform vec4 rules[24];

// The mean colour of each layer, and how far its hue may stray.
uniform vec4 layer_colors[8];
// The repeats a metre, 1 for a texture of the team's own, and 1 if the repeats are shuffled.
uniform vec4 layer_styles[8];

// The shares of layers 0-3 and 4-7.
struct Shares {
	vec4 low;
	vec4 high;
};

vec4 surface_at(vec2 cells, float picture, float mipmap) {
	return textureLod(surface, vec3((cells + MARGIN + 0.5) / (CELLS + 2.0 * MARGIN), picture), mipmap);
}

float alpha_of_cell(vec2 cells) {
	return texelFetch(surface, ivec3(ivec2(clamp(cells, 0.0, CELLS - 0.5) + MARGIN), 0), 0).a;
}

vec3 normal_in(vec4 texel) {
	vec2 tilt = (texel.xy * 255.0 - 128.0) / 127.0;
	return normalize(vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0001)), tilt.y));
}

Shares only_layer(float number) {
	return Shares(vec4(equal(vec4(number), vec4(0.0, 1.0, 2.0, 3.0))), vec4(equal(vec4(number), vec4(4.0, 5.0, 6.0, 7.0))));
}

float edge_octave(vec2 place, float metres) {
	ivec2 last = ivec2(int(512.0 / metres + 0.5) - 1);
	ivec2 home = ivec2(floor(place / metres));
	vec2 way = smoothstep(0.0, 1.0, fract(place / metres));
	float north = mix(random_at(home & last), random_at((home + ivec2(1, 0)) & last), way.x);
	return mix(north, mix(random_at((home + ivec2(0, 1)) & last), random_at((home + ivec2(1)) & last), way.x), way.y);
}

// Fray moves edges a little: the snow line and the shore by metres, the rock's edge by steepness, and then the rules'.
Shares built_in_shares(float height, float upness, float slope, vec4 fray) {
	float above_snow = height - snow_line + fray.x;
	float snow = ease(-1.0, 2.0, above_snow) * ease(0.42, 0.34, 1.0 - upness + fray.z - 0.1 * ease(0.0, 30.0, above_snow));
	float steepness = rock_shift > -90.0 ? 1.0 - cos(radians(max(slope + rock_shift, 0.0))) + fray.z : 0.0;
	float rock = ease(0.19, 0.25, steepness + 0.16 * ease(-28.0, 2.0, above_snow));
	float sand = ease(2.6, 1.7, height - shore_level + fray.y);
	return Shares(vec4(vec3(vec2(1.0 - sand, sand) * (1.0 - rock), rock) * (1.0 - snow), snow), vec4(0.0));
}

// The built-in texturing, the rules over it, and the hand paint over those.
Shares shares_at(vec3 place, vec2 cells, float mipmap, float upness, vec4 fray) {
	float slope = degrees(acos(min(upness, 1.0)));
	Shares shares = built_in_shares(place.y, upness, slope, fray);
	float edge_noise = rule_count == 0 ? 0.0 : 1.3 * edge_octave(place.xz, 16.0) + 0.7 * edge_octave(place.xz, 4.0) - 1.0;
	edge_noise = clamp(edge_noise + fray.w, -1.0, 1.0);
	for (int rule = 0; rule < rule_count; rule++) {
		vec4 gains = rules[3 * rule + 1];
		vec2 wander_and_layer = rules[3 * rule + 2].xy;
		vec4 moved = (vec4(slope, slope, place.yy) - rules[3 * rule]) * gains + sign(gains) * (wander_and_layer.x * edge_noise);
		vec4 inside = smoothstep(-1.0, 1.0, moved);
		float share = inside.x * inside.y * inside.z * inside.w;
		Shares own = only_layer(wander_and_layer.y);
		shares = Shares(mix(shares.low, own.low, share), mix(shares.high, own.high, share));
	}
	if (is_painted) {
		Shares paint = Shares(surface_at(cells, 1.0, mipmap), surface_at(cells, 2.0, mipmap));
		float under = max(1.0 - dot(paint.low + paint.high, vec4(1.0)), 0.0);
		shares = Shares(shares.low * under + paint.low, shares.high * under + paint.high);
	}
	return shares;
}

// Keeps a shift's change of brightness, and only a share of its change of hue.
vec3 with_hue(vec3 shift, float share) {
	return mix(shift.ggg, shift, min(share, 1.0));
}

vec4 signed_texel(vec4 texel) {
	return 2.0 * texel - 1.004;
}

// The noise at a place, from -1 to 1, at repeats of 512, 64 and 64/7 metres, and a mix of them.
struct Variety {
	vec4 broad;
	vec4 fine;
	vec4 grain;
	float mixed;
};

Variety variety_of(vec4 broad, vec4 fine, vec4 grain) {
	return Variety(broad, fine, grain, 0.6 * broad.y + 0.6 * fine.y + 0.25 * grain.y);
}

// Snow reaches further down in gullies, and rock shows first on ridges.
vec4 fray_of(Variety variety, float crag, float openness) {
	float snow = 4.0 * (variety.broad.x + variety.mixed) - 20.0 * min(openness, 0.0);
	float rock = 0.035 * variety.mixed + 0.03 * variety.grain.y + 0.05 * crag + 0.07 * openness;
	return vec4(snow, variety.broad.x + 0.7 * variety.mixed, rock, 0.35 * variety.grain.y);
}

// Where layers meet, each gains and loses in patches.
Shares in_patches(Shares shares, Variety variety) {
	vec4 patches = (0.7 * variety.grain.yxyx + 0.25 * variety.fine.yxyx) * vec4(-1.0, 1.0, 1.0, -1.0);
	return Shares(shares.low * (1.0 + patches), shares.high * (1.0 + patches.zywy));
}

// Multiplies the first layer's colour. Grass is lush in hollows, and dry on rises and by the beach.
vec3 grass_shift(float height, float upness, float openness, Variety variety) {
	float beach = clamp(1.3 - 0.2 * (height - shore_level) - 0.4 * variety.mixed, 0.0, 1.0);
	float patchiness = 0.36 * variety.broad.x + 0.14 * variety.broad.y + 0.14 * variety.fine.x;
	float dryness = clamp(0.36 + patchiness + 0.8 * openness + 0.8 * (1.0 - upness), 0.0, 1.0) + 0.7 * beach * beach;
	vec3 shift = with_hue(mix(vec3(0.58, 0.72, 0.74), vec3(1.36, 1.04, 1.05), dryness), layer_colors[0].a);
	return mix(shift, vec3(1.0), 0.4 * layer_styles[0].y) * (1.0 + 0.22 * variety.grain.y);
}
