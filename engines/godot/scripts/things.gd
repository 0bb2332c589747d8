@tool
extends RefCounted
## The placed objects, the markers, the zones and the paths. Each is a node under its own name, and a new export
## rebuilds only those that changed.

const Chunk := preload("chunk.gd")
const Mapping := preload("mapping.gd")
const Models := preload("models.gd")
const Shapes := preload("shapes.gd")

## The metadata that holds a node's entry in terrain.json, with the name and the properties exactly as they were typed.
const SOURCE := &"_terrajam"


## One entry of terrain.json, and what its node was built from.
class Built:
	var node: Node3D
	var recipe: Array
	var transform: Transform3D
	var shape: Array


var _models: Models
var _mapping: Mapping
## For each parent, what has been built under it, by id.
var _built: Dictionary[Node, Dictionary] = {}


## Takes a node out at once, so that its name and its collision are gone before its successor arrives.
static func discard(node: Node) -> void:
	node.get_parent().remove_child(node)
	node.queue_free()


static func new_body(layers: int) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.collision_layer = layers
	body.collision_mask = 0
	body.add_to_group(Chunk.SOLID_GROUP)
	return body


func _init(models: Models, mapping: Mapping) -> void:
	_models = models
	_mapping = mapping


func place_objects(objects: Array, parent: Node, layers: int) -> void:
	var sources := func(object: Dictionary) -> Array:
		return [_models.model(object.model), _models.scene_for(object.model, object.get("name", ""))]
	_place(objects, parent, sources, _new_object.bind(layers))


func place_markers(markers: Array, parent: Node) -> void:
	var sources := func(marker: Dictionary) -> Array: return [_mapping.scene_for([marker.name])]
	_place(markers, parent, sources, _new_marker)


func place_zones(zones: Array, parent: Node) -> void:
	var build := func(zone: Dictionary) -> Node3D: return _described(Shapes.new_zone(), zone, "Zone")
	_place(zones, parent, func(_zone: Dictionary) -> Array: return [], build)


## Roads are placed as paths too.
func place_paths(paths: Array, parent: Node) -> void:
	var build := func(path: Dictionary) -> Node3D: return _described(Path3D.new(), path, "Path")
	_place(paths, parent, func(_path: Dictionary) -> Array: return [], build)


## `sources` gives what an entry is built from beside its own fields, and `build` gives its node.
func _place(entries: Array, parent: Node, sources: Callable, build: Callable) -> void:
	var before: Dictionary = _built.get(parent, {})
	var after := {}
	var new_entries: Array[Dictionary] = []
	var blanks := {"position": null, "rotation": null}
	for field: String in Shapes.FIELDS:
		blanks[field] = null
	for entry: Dictionary in entries:
		var fields := entry.merged(blanks, true)
		var recipe := [fields, sources.call(entry)]
		var built: Built = before.get(entry.id)
		if built and built.recipe == recipe:
			before.erase(entry.id)
			_move(built, entry)
		else:
			built = Built.new()
			built.recipe = recipe
			new_entries.append(entry)
		after[entry.id] = built
	for stale: Built in before.values():
		if is_instance_valid(stale.node):
			discard(stale.node)
	_built[parent] = after
	_add_all(new_entries, parent, build)


## A repeated name is numbered, but only once every other has its own.
func _add_all(entries: Array[Dictionary], parent: Node, build: Callable) -> void:
	var repeated: Array[Node3D] = []
	for entry: Dictionary in entries:
		var built: Built = _built[parent][entry.id]
		built.node = build.call(entry)
		_move(built, entry)
		if parent.has_node(NodePath(built.node.name)):
			repeated.append(built.node)
		else:
			parent.add_child(built.node)
	var numbers: Dictionary[String, int] = {}
	for node: Node3D in repeated:
		var stem := String(node.name)
		while parent.has_node(NodePath(node.name)):
			numbers[stem] = numbers.get(stem, 1) + 1
			node.name = "%s_%d" % [stem, numbers[stem]]
		parent.add_child(node)


## What the game has freed stays gone, and what it has moved stays there until the level moves it too.
func _move(built: Built, entry: Dictionary) -> void:
	var parts: Array = entry.get("rotation", [0, 0, 0, 1])
	var turn := Quaternion(parts[0], parts[1], parts[2], parts[3])
	var place := Transform3D(Basis(turn.normalized()), Shapes.vector_of(entry.get("position", [0, 0, 0])))
	if not is_instance_valid(built.node):
		return
	built.node.set_meta(SOURCE, entry)
	if place != built.transform:
		built.transform = place
		built.node.transform = place
	var shape := Shapes.shape_of(entry)
	if shape != built.shape:
		built.shape = shape
		Shapes.reshape(built.node, entry)


## Gives the node the entry's name and properties.
func _described(node: Node3D, entry: Dictionary, nameless: String) -> Node3D:
	node.name = _node_name(entry.name, nameless)
	_set_properties(node, entry.properties)
	return node


func _new_marker(marker: Dictionary) -> Node3D:
	var node := _described(Marker3D.new(), marker, "Marker")
	var scene := _mapping.scene_for([marker.name])
	if scene:
		node.add_child(scene.instantiate())
		_set_properties(node.get_child(0), marker.properties)
	if Engine.is_editor_hint():
		node.add_child(_new_label(marker.name))
	return node


func _new_object(object: Dictionary, layers: int) -> Node3D:
	var model := _models.model(object.model)
	var scene := _models.scene_for(object.model, object.get("name", ""))
	var size := Transform3D(Basis.from_scale(Shapes.vector_of(object.scale)))
	var is_solid: bool = object.get("solid", true) and not scene and not model.shapes.is_empty()
	var node: Node3D = new_body(layers) if is_solid else Node3D.new()
	node.name = _node_name(object.get("name", ""), model.name)
	if scene:
		var own := scene.instantiate()
		if own is Node3D:
			own.set("transform", size * (own as Node3D).transform)
		node.add_child(own)
		return node
	for piece: Models.Piece in model.meshes_in(object.get("color", Models.UNTINTED)):
		var instance := MeshInstance3D.new()
		instance.mesh = piece.resource
		instance.transform = size * piece.transform
		node.add_child(instance)
	if is_solid:
		model.add_shapes(node as StaticBody3D, size)
	return node


## The editor draws no gizmo for a node that a script has made.
func _new_label(text: String) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.pixel_size = 0.001
	label.position.y = 1.0
	return label


## Each property becomes metadata. One that is named like an exported number, text or switch of the node also sets that.
func _set_properties(node: Node, properties: Dictionary) -> void:
	for key: String in properties:
		if key.is_valid_ascii_identifier():
			node.set_meta(key, properties[key])
	var exported := PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR
	for property: Dictionary in node.get_property_list() if node.get_script() else []:
		var value: Variant = properties.get(property.name)
		var fits: bool = property.type == typeof(value) or (property.type == TYPE_INT and value is float)
		if value != null and fits and property.usage & exported == exported:
			node.set(property.name, type_convert(value, property.type))


## Godot allows none of . : @ / " % in a node's name.
func _node_name(own: String, otherwise: String) -> String:
	return (own if not own.is_empty() else otherwise).validate_node_name()
