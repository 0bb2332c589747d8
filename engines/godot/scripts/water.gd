@tool
extends RefCounted
## Builds the surfaces of the sea, the lakes and the rivers.

const Look := preload("look.gd")
const SHADER := preload("../shaders/water.gdshader")

## Metres by which the sea runs on past the land.
const SEA_REACH := 8000.0


static func sea(water_look: Dictionary, level: float, land: Rect2, look: Look) -> MeshInstance3D:
	var plane := PlaneMesh.new()
	plane.size = land.grow(SEA_REACH).size
	plane.subdivide_width = 64
	plane.subdivide_depth = 64
	var instance := _surface(plane, water_look, false, look)
	# Land exactly at sea level is dry.
	instance.position = Vector3(land.get_center().x, level - 0.01, land.get_center().y)
	instance.material_override.render_priority = -1
	return instance


static func inland(part: Dictionary, look: Look) -> MeshInstance3D:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = part.positions
	arrays[Mesh.ARRAY_TEX_UV] = part.uvs
	arrays[Mesh.ARRAY_INDEX] = part.indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var instance := _surface(mesh, part, part.kind == "river", look)
	var own_name: String = part.name
	instance.name = (own_name if not own_name.is_empty() else str(part.kind)).validate_node_name()
	return instance


static func _surface(mesh: Mesh, water_look: Dictionary, flows: bool, look: Look) -> MeshInstance3D:
	var uniforms := {
		"water_color": Look.light_in(water_look.color),
		"clarity": water_look.clarity,
		"glow": water_look.glow,
		"flows": flows,
	}
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = look.material(SHADER, uniforms)
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return instance
