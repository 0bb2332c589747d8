@tool
extends StaticBody3D
## The land of one block. All chunks draw the same flat grid, which the shader lifts, and Godot picks its level of detail.

const Look := preload("look.gd")
const WHOLE := preload("../shaders/land.gdshader")
const CUT := preload("../shaders/land_cut.gdshader")

## Holds every body that a level builds.
const SOLID_GROUP := &"terrajam_solid"
const CELLS := 128
const SIDE := CELLS + 1
const COARSER_STEPS: Array[int] = [2, 4, 8, 16, 32]
## How far a coarser mesh may stray, as a multiple of the project's threshold in pixels.
const TOLERANCE := 3.0
## Godot splits a height field's cells along the other diagonal, so each field is turned by a quarter.
const QUARTER_TURN := Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT)

static var _grid: ArrayMesh

## Its x and z in the level.
var area: Rect2
## The uniforms of ground.gdshaderinc that are its own.
var ground := {}
## Holds the land, in metres from the chunk's position.
var box: AABB

var _cell: float
## In cells, north row first.
var _heights: PackedFloat32Array


func _init(part: Dictionary, look: Look, layers: int) -> void:
	_cell = part.cell
	_heights = part.heights
	position = Vector3(part.position[0], 0.0, part.position[2])
	area = Rect2(position.x, position.z, CELLS * _cell, CELLS * _cell)
	box = AABB(Vector3(0.0, part.range[0], 0.0) * _cell, Vector3(CELLS, part.range[1] - part.range[0], CELLS) * _cell)
	collision_layer = layers
	collision_mask = 0
	add_to_group(SOLID_GROUP)

	var heights := Image.create_from_data(SIDE, SIDE, false, Image.FORMAT_RF, _heights.to_byte_array())
	var pictures: Array[Image] = []
	for bytes: PackedByteArray in part.pictures:
		pictures.append(Look.image_of(bytes))
	ground = {
		"heights": ImageTexture.create_from_image(heights),
		"surface": Look.array_of(pictures),
		"is_painted": pictures.size() > 1,
		"corner": Vector2(part.corner[0], part.corner[1]),
		"cell": _cell,
	}
	var fields: PackedInt32Array = part.fields
	_add_mesh(look.material(WHOLE if fields == PackedInt32Array([0, 0, CELLS]) else CUT, ground), part.roughness)
	for at: int in range(0, fields.size(), 3):
		_add_field(heights, Vector2i(fields[at], fields[at + 1]), fields[at + 2])
	_add_triangles(part.faces)


## The height of the drawn land at an x and z of the level.
func height_at(place: Vector2) -> float:
	var cells := (place - area.position) / _cell
	var north_west := cells.floor().clampf(0.0, CELLS - 1.0)
	var way := cells - north_west
	var at := int(north_west.y) * SIDE + int(north_west.x)
	var middle := _heights[at + (1 if way.x > way.y else SIDE)]
	var first := maxf(way.x, way.y) * (middle - _heights[at])
	return _cell * (_heights[at] + first + minf(way.x, way.y) * (_heights[at + SIDE + 1] - middle))


func _add_mesh(material: Material, roughness: float) -> void:
	if not _grid:
		_grid = _make_grid()
	var instance := MeshInstance3D.new()
	instance.name = "Mesh"
	instance.mesh = _grid
	instance.material_override = material
	instance.scale = Vector3.ONE * _cell
	instance.custom_aabb = AABB(box.position / _cell, box.size / _cell).grow(1.0)
	instance.lod_bias = maxf(roughness / TOLERANCE, 0.001)
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(instance)


func _add_field(heights: Image, north_west: Vector2i, side: int) -> void:
	var square := heights.get_region(Rect2i(north_west, Vector2i(side + 1, side + 1)))
	square.rotate_90(CLOCKWISE)
	var field := HeightMapShape3D.new()
	field.map_width = side + 1
	field.map_depth = side + 1
	field.map_data = square.get_data().to_float32_array()
	_add_shape(field, Transform3D(QUARTER_TURN, Vector3(north_west.x + side / 2.0, 0.0, north_west.y + side / 2.0)))


func _add_triangles(faces: PackedVector3Array) -> void:
	if not faces.is_empty():
		var triangles := ConcavePolygonShape3D.new()
		triangles.set_faces(faces)
		_add_shape(triangles, Transform3D.IDENTITY)


func _add_shape(shape: Shape3D, in_cells: Transform3D) -> void:
	var id := create_shape_owner(self)
	shape_owner_set_transform(id, in_cells.scaled(Vector3.ONE * _cell))
	shape_owner_add_shape(id, shape)


## The vertices come twice. Those with a y of -1 are the foot of a skirt, which hides the cracks between levels of detail.
static func _make_grid() -> ArrayMesh:
	var vertices := PackedVector3Array()
	for z: int in SIDE:
		for x: int in SIDE:
			vertices.append(Vector3(x, 0.0, z))
	for at: int in SIDE * SIDE:
		vertices.append(vertices[at] + Vector3.DOWN)
	var normals := PackedVector3Array()
	normals.resize(vertices.size())
	normals.fill(Vector3.UP)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_INDEX] = _triangulate(1)
	var levels := {}
	for step: int in COARSER_STEPS:
		levels[float(step)] = _triangulate(step)
	var grid := ArrayMesh.new()
	grid.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], levels)
	return grid


static func _triangulate(step: int) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for z: int in range(0, CELLS, step):
		for x: int in range(0, CELLS, step):
			var north := z * SIDE + x
			var south := north + step * SIDE
			indices.append_array([north, north + step, south + step, north, south + step, south])
	var top := 0
	for stride: int in [step * SIDE, step, -step * SIDE, -step]:
		for _along: int in range(0, CELLS, step):
			var foot := top + SIDE * SIDE
			indices.append_array([top, top + stride, foot + stride, top, foot + stride, foot])
			top += stride
	return indices
