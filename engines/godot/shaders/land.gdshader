// A chunk that has no holes.
shader_type spatial;
render_mode diffuse_lambert;

#include "land.gdshaderinc"
