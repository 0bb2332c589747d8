// The sky of the world's mood, as in Terrajam's src/render/shaders/sky.ts.
shader_type sky;
render_mode use_debanding;

#include "common.gdshaderinc"

const float USUAL_CLOUDS = 0.3;

uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform vec3 zenith_color;
uniform vec3 horizon_color;
uniform vec3 haze_color;
uniform float fog;
uniform float clouds;
uniform float stars;

// The fog lies in a band along the horizon, so that far land fades into the sky. Thick fog climbs higher.
vec3 clear_sky(vec3 direction) {
	float low = pow(1.0 - clamp(direction.y, 0.0, 0.999), 4.0);
	float fogged = mix(low * low * low * low, 1.0, fog * fog);
	vec3 haze = haze_color + sun_color * (0.16 * pow(max(dot(direction, sun_direction), 0.001), 4.0));
	return mix(zenith_color, haze + (horizon_color - haze_color) * (1.0 - fogged), mix(low, 1.0, 0.8 * fog * fog));
}

// A star stands in some of the cells of a grid in space, at a random place.
float starlight(vec3 direction) {
	vec3 place = direction * 90.0;
	vec3 random = fract(floor(place) * vec3(0.1031, 0.103, 0.0973));
	random += dot(random, random.yxz + 33.33);
	random = fract((random.xxy + random.yxx) * random.zyx);
	float size = max(0.07, 0.8 * length(fwidth(place)));
	float brightness = pow(fract(37.0 * random.x + 17.0 * random.y), 9.0);
	return brightness * ease(size, 0.0, length(fract(place) - 0.2 - 0.6 * random));
}

void sky() {
	vec2 cloud = texture(noise, EYEDIR.xz / (abs(EYEDIR.y) + 0.12) * vec2(0.09, 0.14)).xy;
	float thickness = 0.8 * cloud.x + 0.2 * cloud.y + 0.5 * (clouds - USUAL_CLOUDS);
	float cover = ease(0.53, 0.72, thickness) * ease(0.01, 0.2, EYEDIR.y) * min(10.0 * clouds, 1.0);
	float gap = max(1.0 - dot(EYEDIR, sun_direction), 0.0);
	// Among stars the sun is a moon, with a sharp edge and less glare.
	float glare = mix(0.0004 / (gap + 0.0001), 0.0003 / (gap + 0.002) + 4.0 * ease(0.00032, 0.00028, gap), stars);
	vec3 color = clear_sky(EYEDIR) + sun_color * glare;
	color += 1.6 * stars * starlight(EYEDIR) * ease(0.02, 0.25, EYEDIR.y) * (1.0 - cover);
	// A heavy sky is lit from above, so its thickest clouds are its darkest.
	float lit = 1.0 - ease(USUAL_CLOUDS, 0.8, clouds) * (0.35 + 0.6 * ease(0.55, 0.85, thickness));
	// Under a dark sky the clouds are smoke, which catches little of the sun.
	float daylit = mix(0.15, 1.0, ease(0.02, 0.1, zenith_color.g));
	vec3 cloud_color = horizon_color * 0.55 + sun_color * ((0.52 - 0.22 * cover) * lit * daylit);
	color = mix(color, cloud_color * (0.5 + 0.5 * lit), 0.85 * cover * (1.0 - fog * fog));
	vec3 excess = max(color - 0.6, vec3(0.0));
	COLOR = output_color(color - excess + excess / (1.0 + 2.2 * excess));
}
