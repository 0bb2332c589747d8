// What all of a level's shaders share. Colours are amounts of light with a gamma of 2, as in Terrajam, until output_color.

// Two clouds of noise, then the slopes of ripples. A half stands for zero.
uniform sampler2D noise : filter_linear_mipmap, repeat_enable;

// Like smoothstep, which is undefined when the edges are given in falling order.
float ease(float from, float to, float value) {
	float t = clamp((value - from) / (to - from), 0.0, 1.0);
	return t * t * (3.0 - 2.0 * t);
}

// From 0 to 1, and the same as in Terrajam.
float random_at(ivec2 square) {
	uint bits = uint(square.x) * 668265261u ^ uint(square.y) * 374761393u ^ 2654435761u;
	bits = (bits ^ (bits >> 15u)) * 2246822507u;
	bits = (bits ^ (bits >> 13u)) * 3266489909u;
	return float((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

// Compatibility takes colours in sRGB, and the other renderers take them linear.
vec3 output_color(vec3 light) {
	vec3 screen = sqrt(max(light, vec3(0.0)));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return screen;
#else
	return mix(pow((screen + 0.055) / 1.055, vec3(2.4)), screen / 12.92, lessThan(screen, vec3(0.04045)));
#endif
}

// Terrajam rolls its highlights off and Godot clips them, so snow is made a little darker.
vec3 output_albedo(vec3 albedo) {
	return output_color(albedo * (1.0 - 0.18 * ease(0.4, 0.9, albedo.g)));
}
