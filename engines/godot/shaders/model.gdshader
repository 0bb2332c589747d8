// The built-in plants, rocks and shapes, whose colours are in their vertices.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

#include "common.gdshaderinc"

uniform vec3 tint = vec3(1.0);

void fragment() {
	ALBEDO = output_albedo(COLOR.rgb * tint);
	SPECULAR = 0.0;
}
