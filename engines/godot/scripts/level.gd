@tool
extends Node3D
## A level from Terrajam. It builds its nodes from the files in its folder, and follows each new export.
##
## Every export replaces this script and level.tscn, so set these properties where your scene instances the level.

## The level has taken in a new export or a new mapping.
signal reloaded

const Chunk := preload("chunk.gd")
const Daylight := preload("daylight.gd")
const Folder := preload("folder.gd")
const Forest := preload("forest.gd")
const Grass := preload("grass.gd")
const Look := preload("look.gd")
const Mapping := preload("mapping.gd")
const Models := preload("models.gd")
const Things := preload("things.gd")
const Walker := preload("walker.gd")
const Water := preload("water.gd")

const POLL_SECONDS := 0.1
## The node under which each kind of part is built.
const BRANCHES: Dictionary[String, String] = {"land": "Land", "forest": "Forests", "lake": "Water", "river": "Water"}

@export_tool_button("Walk", "Play") var walk_button: Callable = _play
## Turn this off to light the level with a sun and a WorldEnvironment of your own.
@export var sun_and_sky := true:
	set(value):
		sun_and_sky = value
		_show_daylight()
## Metres from the camera within which grass grows. 0 turns it off.
@export_range(0.0, 100.0, 1.0, "suffix:m") var grass_distance := 60.0
## The physics layers of the land, the forests and the objects.
@export_flags_3d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		for body: Node in get_tree().get_nodes_in_group(Chunk.SOLID_GROUP) if is_inside_tree() else []:
			if is_ancestor_of(body):
				body.set("collision_layer", value)
## Whether the editor, and a game that it runs, follow new exports.
@export var live_reload := true
## Your own scenes, by the name of the marker, object or model that each replaces. This is kept in mapping.json.
@export var mapping: Dictionary[String, PackedScene]:
	get:
		return _mapping.scenes
	set(value):
		_mapping.change(value)

## What terrain.json says.
var description := {}

var _folder := Folder.new((get_script() as Script).resource_path.get_base_dir().get_base_dir())
var _mapping := Mapping.new(_folder.path.path_join("mapping.json"))
var _look := Look.new()
var _models := Models.new(_mapping)
var _grass := Grass.new(_look)
var _things := Things.new(_models, _mapping)
## The node of each part that has one, by its file.
var _nodes: Dictionary[String, Node3D] = {}
var _daylight: Daylight
var _since_poll := 0.0


func _ready() -> void:
	for branch: String in ["Land", "Forests", "Water", "Grass", "Objects", "Markers", "Zones", "Paths", "Roads"]:
		var node := Node3D.new()
		node.name = branch
		add_child(node)
	reload()
	if not Engine.is_editor_hint() and get_tree().current_scene == self:
		add_walker.call_deferred()


func _process(delta: float) -> void:
	_since_poll += delta
	if _since_poll >= POLL_SECONDS and (description.is_empty() or (live_reload and OS.has_feature("editor"))):
		_since_poll = 0.0
		reload()
	var camera := _camera()
	if camera:
		_grass.follow(to_local(camera.global_position), grass_distance, $Land, $Grass)


func _validate_property(property: Dictionary) -> void:
	if property.name == "mapping":
		property.usage &= ~PROPERTY_USAGE_STORAGE


## Takes in what has changed in the folder, within one frame. While an export is half written, it changes nothing.
func reload() -> void:
	var update := _folder.read()
	var is_remapped := _mapping.read()
	if update:
		description = update.description
		_apply(update)
	if description.is_empty() or not (update or is_remapped):
		return
	for forest: Forest in $Forests.get_children():
		forest.plant(_models, collision_layer)
	_things.place_objects(description.objects, $Objects, collision_layer)
	_things.place_markers(description.markers, $Markers)
	_things.place_zones(description.zones, $Zones)
	_things.place_paths(description.paths, $Paths)
	_things.place_paths(description.roads, $Roads)
	reloaded.emit()


## The markers that have this name in Terrajam, where several may share one.
func markers_named(marker_name: String) -> Array[Marker3D]:
	var found: Array[Marker3D] = []
	for marker: Node in $Markers.get_children():
		if marker.get_meta(Things.SOURCE, {}).get("name") == marker_name:
			found.append(marker)
	return found


## The height of the land in the level's own space, or NAN where there is none. Holes do not count.
func height_at(x: float, z: float) -> float:
	for chunk: Chunk in $Land.get_children():
		if chunk.area.grow(0.001).has_point(Vector2(x, z)):
			return chunk.height_at(Vector2(x, z))
	return NAN


## Adds a first-person walker at the first marker whose name starts with "spawn", or else in the middle of the land.
func add_walker() -> Walker:
	var walker := Walker.new()
	walker.name = "Walker"
	walker.collision_mask = collision_layer
	walker.ground_height = height_at
	walker.transform = _spawn()
	add_child(walker, true)
	return walker


func _spawn() -> Transform3D:
	for marker: Node3D in $Markers.get_children():
		if marker.name.to_lower().begins_with("spawn"):
			return Transform3D(Basis(Vector3.UP, marker.rotation.y), marker.position)
	var chunks := $Land.get_children()
	if chunks.is_empty():
		return Transform3D.IDENTITY
	var middle := _region().get_center()
	if is_nan(height_at(middle.x, middle.y)):
		middle = (chunks[0] as Chunk).area.get_center()
	return Transform3D(Basis.IDENTITY, Vector3(middle.x, height_at(middle.x, middle.y), middle.y))


func _region() -> Rect2:
	var edges: Array = description.region
	var origin := Vector2(description.origin[0], description.origin[1])
	return Rect2(Vector2(edges[0], edges[1]) - origin, Vector2(edges[2] - edges[0], edges[3] - edges[1]))


func _apply(update: Folder.Update) -> void:
	_look.update(description, update.parts.values())
	_models.update(update.parts, update.removed)
	for file: String in update.removed + update.parts.keys():
		_remove(file)
	for file: String in update.parts:
		var part: Dictionary = update.parts[file]
		if part.kind in BRANCHES:
			_add(file, _build(part), BRANCHES[part.kind])
	_remove("Sea")
	if description.sea:
		_add("Sea", Water.sea(description.waterLook, description.seaLevel, _region(), _look), "Water")
	_grass.update(description.layers)
	_show_daylight()


func _build(part: Dictionary) -> Node3D:
	match part.kind:
		"land":
			return Chunk.new(part, _look, collision_layer)
		"forest":
			return Forest.new(part)
	return Water.inland(part, _look)


func _add(file: String, node: Node3D, branch: String) -> void:
	if node.name.is_empty():
		node.name = file.get_file().get_basename()
	_nodes[file] = node
	get_node(branch).add_child(node, true)


func _remove(file: String) -> void:
	if file in _nodes and is_instance_valid(_nodes[file]):
		Things.discard(_nodes[file])
	_nodes.erase(file)


func _show_daylight() -> void:
	if _daylight and not sun_and_sky:
		Things.discard(_daylight)
		_daylight = null
	if description.is_empty() or not sun_and_sky:
		return
	if not _daylight:
		_daylight = Daylight.new(_look)
		add_child(_daylight)
	_daylight.update(description)


func _camera() -> Camera3D:
	var viewport: Viewport = _editor().call("get_editor_viewport_3d", 0) if Engine.is_editor_hint() else get_viewport()
	return viewport.get_camera_3d()


func _play() -> void:
	_editor().call("play_custom_scene", _folder.path.path_join("level.tscn"))


## An exported game has no EditorInterface, and would refuse a script that names it.
func _editor() -> Object:
	return Engine.get_singleton("EditorInterface")
