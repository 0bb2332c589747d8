@tool
extends RefCounted
## Grows each layer's grass on the squares of land around the camera. The shader decides which tufts stand.

const Chunk := preload("chunk.gd")
const Look := preload("look.gd")
const SHADER := preload("../shaders/grass.gdshader")

## About how wide a square is.
const SQUARE_METRES := 16.0
## How far the camera moves before the squares are chosen anew.
const SLACK_METRES := 2.0
const BLADES := 12
const HEAD_CORNERS := 6
const KINDS: Array[String] = ["blades", "flowers", "reeds"]
## Each square takes the sparsest batch that is dense enough. As in the shader, grass thins from this many metres on.
const FULL_METRES := 7.0
const THINNING := 1.6
const SHARES: Array[float] = [1.0, 0.5, 0.25, 0.12, 0.06]

var _look: Look
## The settings of each layer that has grass, by its number.
var _layers: Dictionary[int, Dictionary] = {}
## By the chunk's instance id, the square and the layer.
var _squares: Dictionary[String, MultiMeshInstance3D] = {}
var _batches: Dictionary[String, MultiMesh] = {}
var _tuft := _make_tuft()
var _eye := Vector3.INF
var _distance := 0.0


func _init(look: Look) -> void:
	_look = look


## Call this after every export, since chunks may have been replaced.
func update(layers: Array) -> void:
	var next: Dictionary[int, Dictionary] = {}
	for layer: int in layers.size():
		if "grass" in layers[layer]:
			next[layer] = layers[layer].grass
	if next != _layers:
		_layers = next
		_batches.clear()
		_keep_only({})
	_eye = Vector3.INF


## `eye` is in the level's space. The chunks are the children of `land`, and the grass goes under `parent`.
func follow(eye: Vector3, distance: float, land: Node, parent: Node) -> void:
	if _layers.is_empty() or (distance == _distance and eye.distance_to(_eye) < SLACK_METRES):
		return
	if distance != _distance:
		_keep_only({})
	_eye = eye
	_distance = distance
	var wanted := {}
	for chunk: Chunk in land.get_children() if distance > 0.0 else []:
		if _range_to(AABB(chunk.box.position + chunk.position, chunk.box.size)) < distance:
			_cover(chunk, parent, wanted)
	_keep_only(wanted)


func _range_to(box: AABB) -> float:
	return _eye.distance_to(_eye.clamp(box.position, box.end)) - SLACK_METRES


func _cover(chunk: Chunk, parent: Node, wanted: Dictionary) -> void:
	var count := maxi(1, roundi(chunk.area.size.x / SQUARE_METRES))
	var side := chunk.area.size.x / count
	var eye := Vector2(_eye.x, _eye.z) - chunk.area.position
	var first := Vector2i(((eye - Vector2.ONE * (_distance + SLACK_METRES)) / side).floor()).maxi(0)
	var last := Vector2i(((eye + Vector2.ONE * (_distance + SLACK_METRES)) / side).floor()).mini(count - 1)
	for row: int in range(first.y, last.y + 1):
		for column: int in range(first.x, last.x + 1):
			var box := AABB(Vector3(column * side, chunk.box.position.y, row * side), Vector3(side, chunk.box.size.y, side))
			var away := _range_to(AABB(box.position + chunk.position, box.size))
			for layer: int in _layers.keys() if away < _distance else []:
				var key := "%d %d %d %d" % [chunk.get_instance_id(), column, row, layer]
				if key not in _squares:
					_squares[key] = _new_square(chunk, box, layer)
					parent.add_child(_squares[key])
				_squares[key].multimesh = _batch(_layers[layer].density * side * side, away)
				wanted[key] = true


func _keep_only(wanted: Dictionary) -> void:
	for key: String in _squares.keys():
		if key not in wanted:
			_squares[key].queue_free()
			_squares.erase(key)


func _new_square(chunk: Chunk, box: AABB, layer: int) -> MultiMeshInstance3D:
	var grass := _layers[layer]
	var uniforms := {
		"layer": layer,
		"extent": Vector3(box.position.x, box.position.z, box.size.x),
		"tufts": grass.density * box.size.x * box.size.x,
		"reach": _distance,
		"kind": KINDS.find(grass.kind),
		"blade_height": grass.height,
		"blade_color": Look.light_in(grass.color),
		"blossom_color": Look.light_in(grass.blossom),
	}
	var square := MultiMeshInstance3D.new()
	square.position = chunk.position
	square.custom_aabb = box.grow(1.5 * grass.height)
	square.material_override = _look.material(SHADER, uniforms.merged(chunk.ground))
	square.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	square.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	return square


## All its tufts lie at the origin, and the shader moves each by its number.
func _batch(tufts: float, away: float) -> MultiMesh:
	var needed := (FULL_METRES / maxf(away, FULL_METRES)) ** THINNING
	var share: float = SHARES.filter(func(each: float) -> bool: return each >= needed).back()
	var key := str(ceili(tufts * share))
	if key not in _batches:
		var batch := MultiMesh.new()
		batch.transform_format = MultiMesh.TRANSFORM_3D
		batch.mesh = _tuft
		batch.instance_count = key.to_int()
		for index: int in batch.instance_count:
			batch.set_instance_transform(index, Transform3D.IDENTITY)
		_batches[key] = batch
	return _batches[key]


## A blade's vertex holds its side, its way up, and the blade's number. A head's holds a place on the unit circle, and -1.
func _make_tuft() -> ArrayMesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_normal(Vector3.UP)
	for blade: int in BLADES:
		for corner: Vector2 in [Vector2(-1, 0), Vector2(1, 0), Vector2(-1, 0.62), Vector2(1, 0.62), Vector2(0, 1)]:
			surface.add_vertex(Vector3(corner.x, corner.y, blade))
		for corner: int in [0, 1, 2, 1, 3, 2, 2, 3, 4]:
			surface.add_index(5 * blade + corner)
	for corner: int in HEAD_CORNERS:
		surface.add_vertex(Vector3(0, 1, -1).rotated(Vector3.BACK, corner * TAU / HEAD_CORNERS))
	for corner: int in range(2, HEAD_CORNERS):
		for each: int in [0, corner - 1, corner]:
			surface.add_index(5 * BLADES + each)
	return surface.commit()
