// The sea, a lake or a river. Its depth comes from what has been drawn behind it.
shader_type spatial;
render_mode diffuse_lambert, cull_disabled, depth_draw_always;

#include "common.gdshaderinc"

// Metres a second.
const float CURRENT = 1.2;

uniform highp sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
// The colour of water too deep to see through.
uniform vec3 water_color;
// Metres of water through which the floor still shows.
uniform float clarity;
// From 0, for water, to 1, for lava.
uniform float glow;
// A river's UV is metres across and downstream.
uniform bool flows;

varying vec3 place;

// Blue water turns turquoise over a floor that is near.
vec3 shallow_color(vec3 deep) {
	return min(deep * 1.9 + vec3(0.0, 0.8 * max(deep.b - deep.r, 0.0), 0.0), vec3(0.9));
}

// The distance to the nearest crack between plates.
float crack_distance(vec2 at) {
	vec2 nearest = vec2(8.0);
	for (int index = 0; index < 9; index++) {
		vec2 square = floor(at) + vec2(float(index % 3), float(index / 3)) - 1.0;
		float away = distance(square + fract(random_at(ivec2(square)) * vec2(1.0, 4096.0)), at);
		nearest = away < nearest.x ? vec2(away, nearest.x) : vec2(nearest.x, min(nearest.y, away));
	}
	return nearest.y - nearest.x;
}

// Plates of dark crust drift on the melt. They part where it wells up, and along the shore.
vec3 lava_light(vec2 at, vec4 swell, vec4 ripple, float depth, float churn) {
	float open = ease(-0.15, 0.75, 2.4 * swell.x + 0.5 * swell.y + churn + 0.75 * ease(0.7, 0.0, depth));
	float pixel = length(fwidth(at));
	float plate = crack_distance((at + 5.0 * swell.yx + 0.9 * ripple.xy) / 4.0);
	float gap = 0.035 + 0.75 * open * open;
	float crack = ease(gap + 0.3 * pixel, 0.25 * gap - 0.3 * pixel, plate) * gap / (gap + 0.18 * pixel);
	float heat = 0.2 * ease(0.3 + gap, 0.0, plate) + crack * (0.34 + 0.42 * open + 0.5 * ripple.y);
	heat = max(heat + 0.1 * open + 0.12 * ease(0.3, 3.0, pixel), 0.0);
	return mix(water_color * (5.0 * heat * heat * heat + 0.25 * heat), sqrt(water_color) * 1.5 + 0.03, ease(0.55, 1.1, heat));
}

void vertex() {
	NORMAL = vec3(0.0, 1.0, 0.0);
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	float behind = texture(depths, SCREEN_UV).x;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	behind = 2.0 * behind - 1.0;
#endif
	vec4 ground = INV_PROJECTION_MATRIX * vec4(2.0 * SCREEN_UV - 1.0, behind, 1.0);
	float way = distance(ground.xyz / ground.w, VERTEX);
	float downness = abs((mat3(INV_VIEW_MATRIX) * VIEW).y);
	float depth = way * max(downness, 0.05);

	float time = TIME * (1.0 - 0.9 * glow);
	vec4 swell = texture(noise, (place.xz + 0.3 * time) / 128.0) - 0.502;
	vec4 ripple = texture(noise, (place.zx - vec2(0.2, 0.1) * time) / 16.0).xywz - 0.502;
	// The wind ruffles some of the surface, and leaves the rest calm.
	vec2 tilt = (0.35 * swell.zw + 0.6 * ripple.zw) * (0.45 + 0.75 * ease(-0.1, 0.15, swell.x));
	tilt += 0.3 * (texture(noise, (place.xz + vec2(0.1, -0.15) * time) / 4.0).zw - 0.502);
	float churn = 0.0;
	if (flows) {
		vec3 face = normalize(cross(dFdx(place), dFdy(place)));
		float fall = length(face.xz);
		vec4 streaks = texture(noise, (UV - vec2(0.0, CURRENT * time)) / vec2(9.0, 34.0) + 0.04 * ripple.xy) - 0.502;
		tilt += streaks.zw * (0.5 + 2.0 * min(fall, 0.4));
		churn = min(1.5 * fall, 0.62) + 2.2 * streaks.y + 0.7 * ripple.y;
	}
	NORMAL = normalize(mat3(VIEW_MATRIX) * vec3(tilt.x, FRONT_FACING ? 2.6 : -2.6, tilt.y));

	float murk = 1.0 / max(clarity, 0.05);
	float clear = max(1.0 - depth * murk, 0.0);
	float opacity = 1.0 - exp2(-depth * (1.7 - 0.7 * downness) * max(0.62, 3.0 * murk)) * clear;
	vec3 body = mix(water_color, 0.72 * shallow_color(water_color), clear * clear * clear * clear) * (1.0 + 0.5 * tilt.y);
	float lapping = ease(0.16, 0.04, depth + 0.22 * ripple.y) * (0.14 + 0.5 * ease(-0.1, 0.2, swell.y));
	float foam = max(lapping * min(0.15 * clarity, 1.0), 0.85 * ease(0.3, 0.85, churn));
	opacity = mix(max(opacity, 0.6 * pow(1.001 - downness, 5.0)), 1.0, max(foam, glow));
	vec3 froth = mix(3.0 * water_color, vec3(0.8), min(0.2 * clarity, 1.0));

	ALBEDO = output_color(mix(mix(body, froth, foam / max(opacity, 0.001)), vec3(0.018), glow));
	ALPHA = opacity * ease(0.0, 0.05, depth);
	ROUGHNESS = mix(0.2, 1.0, max(foam, glow));
	SPECULAR = 0.4 * (1.0 - glow);
	if (glow > 0.0) {
		EMISSION = output_color(glow * lava_light(place.xz, swell, ripple, depth, churn));
	}
}
