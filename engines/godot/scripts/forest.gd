@tool
extends Node3D
## The scattered objects of one square of land: a MultiMesh for each mesh, and one body for all their shapes.

const Models := preload("models.gd")
const Things := preload("things.gd")

## A position, a rotation and a scale.
const FLOATS_A_COPY := 10

## Each has a model's file, its copies, their tint, and whether they are solid.
var _stands: Array
## The model or scene that each stand was last planted with.
var _planted := []


func _init(part: Dictionary) -> void:
	_stands = part.stands


## Builds the forest, unless it already stands with these models and this mapping.
func plant(models: Models, layers: int) -> void:
	var wanted := []
	for stand: Dictionary in _stands:
		var scene := models.scene_for(stand.model)
		wanted.append(scene as RefCounted if scene else models.model(stand.model) as RefCounted)
	if wanted == _planted:
		return
	_planted = wanted
	for child: Node in get_children():
		Things.discard(child)
	var body := Things.new_body(layers)
	body.name = "Collision"
	for index: int in _stands.size():
		var stand: Dictionary = _stands[index]
		var copies := _transforms_of(stand.copies)
		var model: Models.Model = models.flatten(wanted[index]) if wanted[index] is PackedScene else wanted[index]
		if not model:
			_add_scenes(wanted[index], copies)
			continue
		for piece: Models.Piece in model.meshes if wanted[index] is PackedScene else model.meshes_in(stand.color):
			_add_batch(models.model(stand.model).name, piece, copies)
		if stand.solid:
			for copy: Transform3D in copies:
				model.add_shapes(body, copy)
	add_child(body)


func _transforms_of(floats: PackedFloat32Array) -> Array[Transform3D]:
	var copies: Array[Transform3D] = []
	for at: int in range(0, floats.size(), FLOATS_A_COPY):
		var turn := Quaternion(floats[at + 3], floats[at + 4], floats[at + 5], floats[at + 6]).normalized()
		var size := Basis.from_scale(Vector3(floats[at + 7], floats[at + 8], floats[at + 9]))
		copies.append(Transform3D(Basis(turn) * size, Vector3(floats[at], floats[at + 1], floats[at + 2])))
	return copies


func _add_batch(model_name: String, piece: Models.Piece, copies: Array[Transform3D]) -> void:
	var batch := MultiMesh.new()
	batch.transform_format = MultiMesh.TRANSFORM_3D
	batch.mesh = piece.resource
	batch.instance_count = copies.size()
	for index: int in copies.size():
		batch.set_instance_transform(index, copies[index] * piece.transform)
	var instance := MultiMeshInstance3D.new()
	instance.name = model_name.validate_node_name()
	instance.multimesh = batch
	add_child(instance, true)


func _add_scenes(scene: PackedScene, copies: Array[Transform3D]) -> void:
	for copy: Transform3D in copies:
		var node := scene.instantiate()
		if node is Node3D:
			node.set("transform", copy * (node as Node3D).transform)
		add_child(node)
