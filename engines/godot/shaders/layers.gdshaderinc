// Blends the layers' textures. Where layers, planes or shuffled repeats meet, whichever stands higher shows.
#include "ground.gdshaderinc"

const float HEIGHT_CONTRAST = 11.0;

// A layer has a slice of colour and height, and then one of normal and roughness.
uniform sampler2DArray layer_maps : filter_linear_mipmap_anisotropic, repeat_enable;
// The mean of each layer's first slice.
uniform vec4 layer_means[8];

// A place, and how it changes from pixel to pixel.
struct Pixel {
	vec3 place;
	vec3 across;
	vec3 up;
};

struct Blend {
	// The colour, and the height above the layer's mean.
	vec4 look;
	// What is added to the ground's normal, and the roughness.
	vec4 finish;
	float weight;
};

struct Cover {
	vec3 color;
	vec4 finish;
	Shares shares;
};

Blend with_share(Blend blend, float share, vec4 look, vec4 finish) {
	float weight = share * share * exp2(HEIGHT_CONTRAST * look.a);
	return Blend(blend.look + weight * look, blend.finish + weight * finish, blend.weight + weight);
}

// The layer with the largest share, and that share.
vec2 largest_of(Shares shares) {
	vec4 larger = max(shares.low, shares.high);
	vec4 layers = vec4(0.0, 1.0, 2.0, 3.0) + 4.0 * vec4(greaterThan(shares.high, shares.low));
	vec2 first = larger.x >= larger.y ? vec2(layers.x, larger.x) : vec2(layers.y, larger.y);
	vec2 second = larger.z >= larger.w ? vec2(layers.z, larger.z) : vec2(layers.w, larger.w);
	return first.y >= second.y ? first : second;
}

vec3 mean_color(Shares shares) {
	vec3 color = vec3(0.0);
	for (int layer = 0; layer < 4; layer++) {
		color += layer_colors[layer].rgb * shares.low[layer] + layer_colors[layer + 4].rgb * shares.high[layer];
	}
	return color;
}

// One layer from each of the planes that face the ground, with its colour as a multiple of its mean. To hide its
// repeats, each corner of a grid of triangles shifts the picture at random, and the three around a pixel are blended.
Blend blend_layer(int layer, Pixel pixel, vec3 plane_shares, float enlargement) {
	Blend blend = Blend(vec4(0.0), vec4(0.0), 0.0);
	vec4 style = layer_styles[layer];
	for (int plane = 0; plane < 3; plane++) {
		if (plane_shares[plane] <= 0.0) {
			continue;
		}
		vec3 rightward = plane == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
		vec3 downward = plane == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
		mat3 axes = mat3(rightward, downward, vec3(0.0)) * (style.x / enlargement);
		vec2 uv = (pixel.place * axes).xy;
		vec2 across = (pixel.across * axes).xy;
		vec2 up = (pixel.up * axes).xy;
		vec2 way = fract(uv);
		vec3 point_shares = vec3(1.0 - max(way.x, way.y), abs(way.x - way.y), min(way.x, way.y)) - 0.2;
		point_shares = style.z > 0.0 ? point_shares : vec3(1.0, 0.0, 0.0);
		for (int point = 0; point < 3; point++) {
			if (point_shares[point] <= 0.0) {
				continue;
			}
			ivec2 square = ivec2(floor(uv)) + (point != 1 ? ivec2(point / 2) : (way.x > way.y ? ivec2(1, 0) : ivec2(0, 1)));
			vec2 shifted = way + style.z * fract(random_at(square & ivec2(63)) * vec2(1.0, 4096.0));
			vec4 look = textureGrad(layer_maps, vec3(shifted, float(2 * layer)), across, up);
			vec4 finish = textureGrad(layer_maps, vec3(shifted, float(2 * layer + 1)), across, up);
			vec3 ratio = with_hue(look.rgb / layer_means[layer].rgb, layer_colors[layer].a + style.y);
			vec3 tilt = rightward * (2.0 * finish.x - 1.004) - downward * (2.0 * finish.y - 1.004);
			look = vec4(ratio * ratio, look.a - layer_means[layer].a);
			blend = with_share(blend, plane_shares[plane] * point_shares[point], look, vec4(tilt, finish.a));
		}
	}
	return Blend(blend.look / blend.weight, blend.finish / blend.weight, 1.0);
}

// The colours of grass and rock are multiplied, to vary them across the land.
Cover cover_of(Shares shares, Pixel pixel, vec3 facing, float range, vec3 grass_factor, vec3 rock_factor) {
	vec3 plane_shares = facing / max(facing.x, max(facing.y, facing.z)) - 0.75;
	Blend blend = Blend(vec4(0.0), vec4(0.0), 0.0);
	Shares shown = Shares(vec4(0.0), vec4(0.0));
	for (int turn = 0; turn < 8; turn++) {
		vec2 largest = largest_of(shares);
		if (largest.y <= 0.03) {
			break;
		}
		int layer = int(largest.x);
		Blend own = blend_layer(layer, pixel, plane_shares, 1.0);
		vec3 color = layer_colors[layer].rgb * (layer == 0 ? grass_factor : (layer == 2 ? rock_factor : vec3(1.0)));
		float before = blend.weight;
		blend = with_share(blend, largest.y - 0.03, own.look * vec4(color, 1.0), own.finish);
		Shares only = only_layer(largest.x);
		shown = Shares(shown.low + only.low * (blend.weight - before), shown.high + only.high * (blend.weight - before));
		shares = Shares(shares.low * (1.0 - only.low), shares.high * (1.0 - only.high));
	}
	shown = Shares(shown.low / blend.weight, shown.high / blend.weight);
	Cover cover = Cover(blend.look.rgb / blend.weight, blend.finish / blend.weight, shown);
	// Rock looks alike at every scale, so an enlarged copy gives a cliff its ledges and fissures.
	float rockiness = shown.low.z * mix(0.65, 0.6 * ease(3.0, 20.0, range), layer_styles[2].y);
	if (rockiness > 0.01) {
		Blend large = blend_layer(2, pixel, plane_shares, 4.0);
		cover.color *= mix(1.0, large.look.g, rockiness);
		cover.finish.xyz += large.finish.xyz * rockiness;
	}
	return cover;
}
