// A chunk that has holes. Dropping pixels costs the early depth test, so other chunks do without.
shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#define HAS_HOLES
#include "land.gdshaderinc"
