// Lifts a chunk's flat grid, and textures it as Terrajam's src/render/shaders/ground.ts does. Godot lights it.
#include "layers.gdshaderinc"

// A skirt hangs this share of its distance from the camera, which covers the few pixels that a coarser mesh may stray.
const float SKIRT = 0.015;

// A cliff's tone, and the tilt of its facets.
uniform sampler2D cliff : filter_linear_mipmap, repeat_enable;
uniform sampler2D color_map : filter_linear_mipmap, repeat_disable;
// West, north, east and south.
uniform vec4 color_map_region;
uniform float color_map_strength;

// From the chunk's north-west corner, in cells.
varying vec3 local;

// The place on whichever axis plane faces the ground best, so that no pattern stretches on a cliff.
vec2 facing_plane(vec3 place, vec3 facing) {
	return facing.y > max(facing.x, facing.z) ? place.xz : (facing.x > facing.z ? place.zy : place.xy);
}

vec4 plane_noise(Pixel pixel, vec3 facing, float repeats) {
	vec2 uv = facing_plane(pixel.place, facing) * repeats;
	return signed_texel(textureGrad(noise, uv, facing_plane(pixel.across, facing) * repeats, facing_plane(pixel.up, facing) * repeats));
}

// The tilt of a cliff's facets as a vector, and their tone. Bending the pattern keeps its repeats from lining up.
vec4 cliff_at(vec3 place, vec3 facing) {
	vec3 bent = (place + vec3(11.0, 14.0, -11.0) * (2.0 * textureLod(noise, place.xz / 512.0, 4.0).x - 1.0)) / 64.0;
	vec3 share = facing * facing;
	share *= share;
	share /= share.x + share.y + share.z;
	vec3 east = signed_texel(texture(cliff, bent.zy)).xyz;
	vec3 top = signed_texel(texture(cliff, bent.xz)).xyz;
	vec3 south = signed_texel(texture(cliff, bent.xy)).xyz;
	return share.x * vec4(0.0, east.zyx) + share.y * vec4(top.y, 0.0, top.zx) + share.z * vec4(south.yz, 0.0, south.x);
}

// The colour map takes the place of the layers' colours, and keeps their light and dark.
vec3 with_color_map(vec3 albedo, vec2 place, Shares shares) {
	vec2 uv = (place - color_map_region.xy) / (color_map_region.zw - color_map_region.xy);
	vec4 texel = texture(color_map, uv);
	vec2 inside = step(abs(uv - 0.5), vec2(0.501));
	float detail = (dot(albedo, vec3(1.0)) + 0.01) / (dot(mean_color(shares), vec3(1.0)) + 0.01);
	return mix(albedo, texel.rgb * texel.rgb * detail, color_map_strength * texel.a * inside.x * inside.y);
}

void vertex() {
	float hem = VERTEX.y;
	VERTEX.y = texelFetch(heights, ivec2(round(VERTEX.xz)), 0).r;
	NORMAL = normal_in(surface_at(VERTEX.xz, 0.0, 0.0));
	local = VERTEX;
	VERTEX.y += hem * SKIRT * distance((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, MAIN_CAM_INV_VIEW_MATRIX[3].xyz) / cell;
}

void fragment() {
	Pixel pixel = Pixel(vec3(corner.x, 0.0, corner.y) + local * cell, dFdx(local) * cell, dFdy(local) * cell);
	vec3 place = pixel.place;
	vec2 footprint = fwidth(local.xz);
	float mipmap = clamp(log2(0.5 * max(footprint.x, footprint.y)), 0.0, 2.0);
	vec4 texel = surface_at(local.xz, 0.0, mipmap);
	vec3 normal = normal_in(texel);
	float openness = 2.0 * texel.z - 1.004;

	vec4 broad = signed_texel(texture(noise, place.xz / 512.0));
	vec3 facing = abs(normal) + vec3(0.0, 0.06 * broad.y - 0.05, 0.1 * broad.w);
	vec4 fine = plane_noise(pixel, facing, 1.0 / 64.0);
	vec4 grain = plane_noise(pixel, facing, 7.0 / 64.0);
	vec4 crag = cliff_at(place, facing);
	Variety variety = variety_of(broad, fine, grain);

	// At the foot of a cliff the slope changes within one cell. Reading it a little aside hides the cells' straight sides.
	vec2 aside = (plane_noise(pixel, facing, 19.0 / 64.0).xy + grain.yx) * (0.6 / max(cell, 1.0));
	float upness = normal_in(surface_at(local.xz + aside, 0.0, mipmap)).y;
	Shares shares = in_patches(shares_at(place, local.xz, mipmap, upness, fray_of(variety, crag.w, openness)), variety);
	vec3 grass_factor = grass_shift(place.y, normal.y, openness, variety);
	vec3 rock_factor = with_hue(1.0 + vec3(0.13, 0.08, -0.03) * (broad.x + crag.w), 5.0 * layer_colors[2].a);
	Cover cover = cover_of(shares, pixel, facing, length(VERTEX), grass_factor, rock_factor);

	// Any layer on a cliff takes on some of its crags. From close by, the layer's own relief does more of that work.
	vec4 shown = cover.shares.low;
	float cragginess = max(shown.z, 0.6 * ease(0.8, 0.6, normal.y) * (1.0 - shown.w)) * (0.7 + 0.3 * ease(10.0, 80.0, length(VERTEX)));
	float mottle = (0.12 * fine.y + 0.1 * grain.x + 0.06 * broad.y) * (1.0 - 0.8 * shown.w - 0.5 * shown.y);
	vec3 albedo = cover.color * (1.0 + mottle) * (1.0 + 0.75 * crag.w * cragginess);
	if (color_map_strength > 0.0) {
		albedo = with_color_map(albedo, place.xz, cover.shares);
	}
	if (has_sea) {
		albedo *= 0.72 + 0.28 * ease(0.1, 0.7, abs(place.y - sea_level + 0.1));
	}

	// Gentle slopes are lit as if steeper, so that a light stroke shows.
	vec3 steeper = normal * vec3(1.0, 0.0, 1.0) * (0.8 * ease(0.85, 1.0, normal.y));
	vec3 tilted = cover.finish.xyz - normal * dot(normal, cover.finish.xyz);
	vec3 bumped = normal + steeper + 1.2 * tilted + crag.xyz * (0.75 * cragginess) + (fine.zzw + grain.wwz) * vec3(0.06, 0.0, 0.06);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (mat3(MODEL_MATRIX) * bumped));
	ALBEDO = output_albedo(albedo * (1.0 + 0.3 * openness));
	AO = 0.75 + 0.25 * normal.y;
	ROUGHNESS = cover.finish.w;
	SPECULAR = 0.5 * ease(0.7, 0.3, cover.finish.w);
#ifdef HAS_HOLES
	if (alpha_of_cell(local.xz) == 0.0) {
		discard;
	}
#endif
}
