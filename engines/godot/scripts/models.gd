@tool
extends RefCounted
## The level's models, as meshes and collision shapes that any number of copies share.

const Look := preload("look.gd")
const Mapping := preload("mapping.gd")
const BUILT_IN := preload("../shaders/model.gdshader")

const UNTINTED := "#ffffff"
const TRUNK_RADIUS := 0.23
const TRUNK_FOOT := -1.0
const TRUNK_TOP := 4.0


## A mesh or a shape, with its place in a model.
class Piece:
	var resource: Resource
	var transform: Transform3D

	func _init(mesh_or_shape: Resource, place := Transform3D.IDENTITY) -> void:
		resource = mesh_or_shape
		transform = place


class Model:
	var name: String
	var meshes: Array[Piece] = []
	var shapes: Array[Piece] = []

	var _tinted: Dictionary[String, Array] = {}

	## The meshes with their colours multiplied by #rrggbb.
	func meshes_in(tint: String) -> Array:
		if tint == UNTINTED:
			return meshes
		if tint not in _tinted:
			_tinted[tint] = meshes.map(_tint.bind(tint))
		return _tinted[tint]

	## Adds the shapes of one copy to a body, without a node for each.
	func add_shapes(body: CollisionObject3D, copy: Transform3D) -> void:
		for piece: Piece in shapes:
			var shape: Shape3D = piece.resource
			var place := copy * piece.transform
			if not place.basis.is_conformal() or place.basis.determinant() < 0.0:
				shape = _stretched(shape, place.basis)
				place.basis = Basis.IDENTITY
			var id := body.create_shape_owner(body)
			body.shape_owner_set_transform(id, place)
			body.shape_owner_add_shape(id, shape)

	func _tint(piece: Piece, tint: String) -> Piece:
		var mesh: Mesh = piece.resource.duplicate()
		for surface: int in mesh.get_surface_count():
			var plain := mesh.surface_get_material(surface)
			var material: Material = plain.duplicate() if plain else StandardMaterial3D.new()
			if material is ShaderMaterial:
				(material as ShaderMaterial).set_shader_parameter("tint", Look.light_in(tint))
			else:
				(material as BaseMaterial3D).albedo_color *= Color.html(tint)
			mesh.surface_set_material(surface, material)
		return Piece.new(mesh, piece.transform)

	## Physics cannot scale a shape unevenly, so such a copy gets a shape of its own.
	func _stretched(shape: Shape3D, basis: Basis) -> Shape3D:
		if shape is ConcavePolygonShape3D:
			var triangles: ConcavePolygonShape3D = shape.duplicate()
			triangles.set_faces(Transform3D(basis) * triangles.get_faces())
			return triangles
		var hull := ConvexPolygonShape3D.new()
		if shape is ConvexPolygonShape3D:
			hull.points = Transform3D(basis) * (shape as ConvexPolygonShape3D).points
		else:
			hull.points = Transform3D(basis) * (shape.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX] as PackedVector3Array)
		return hull


var _mapping: Mapping
var _by_file: Dictionary[String, Model] = {}


func _init(mapping: Mapping) -> void:
	_mapping = mapping


## Takes in an export's changed parts, by file, and the files that are gone.
func update(parts: Dictionary[String, Dictionary], removed: Array) -> void:
	for file: String in removed:
		_by_file.erase(file)
	for file: String in parts:
		if parts[file].kind == "model":
			_by_file[file] = _model_of(parts[file])


func model(file: String) -> Model:
	return _by_file[file]


## The team's scene for an object of this model, or null.
func scene_for(file: String, object_name := "") -> PackedScene:
	return _mapping.scene_for([object_name, _by_file[file].name])


## A scene's meshes and static shapes as a model, or null if it holds anything that a MultiMesh would lose.
func flatten(scene: PackedScene) -> Model:
	var root := scene.instantiate()
	var flat := Model.new()
	var is_plain := _gather(root, Transform3D.IDENTITY, flat)
	root.free()
	return flat if is_plain else null


func _gather(node: Node, parent: Transform3D, flat: Model) -> bool:
	if node.get_script() or node.get_class() not in ["Node3D", "MeshInstance3D", "StaticBody3D", "CollisionShape3D"]:
		return false
	var place := parent * (node as Node3D).transform
	var instance := node as MeshInstance3D
	var collider := node as CollisionShape3D
	if instance and instance.mesh and instance.visible:
		var mesh: Mesh = instance.mesh.duplicate()
		for surface: int in mesh.get_surface_count():
			mesh.surface_set_material(surface, instance.get_active_material(surface))
		flat.meshes.append(Piece.new(mesh, place))
	if collider and collider.shape and not collider.disabled:
		flat.shapes.append(Piece.new(collider.shape, place))
	return node.get_children().all(func(child: Node) -> bool: return _gather(child, place, flat))


func _model_of(part: Dictionary) -> Model:
	var made := Model.new()
	made.name = part.name
	if "glb" in part:
		_read_glb(part.glb, made)
	else:
		made.meshes.append(Piece.new(_built_in_mesh(part)))
	match part.hull:
		"trunk":
			made.shapes.append(Piece.new(_trunk()))
		"convex":
			made.shapes.append(Piece.new((made.meshes[0].resource as Mesh).create_convex_shape()))
		"triangles":
			made.shapes.append_array(_triangles_of(made.meshes))
	return made


func _built_in_mesh(part: Dictionary) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = part.positions
	arrays[Mesh.ARRAY_NORMAL] = part.normals
	arrays[Mesh.ARRAY_COLOR] = part.colors
	arrays[Mesh.ARRAY_INDEX] = part.indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var material := ShaderMaterial.new()
	material.shader = BUILT_IN
	mesh.surface_set_material(0, material)
	return mesh


func _read_glb(bytes: PackedByteArray, into: Model) -> void:
	var state := GLTFState.new()
	# The editor would otherwise write the model's pictures into the project.
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	if GLTFDocument.new().append_from_buffer(bytes, "", state) != OK:
		push_warning('Terrajam: Godot cannot read the model "%s". Map that name to a scene.' % into.name)
		return
	for node: GLTFNode in state.get_nodes():
		if node.mesh >= 0:
			into.meshes.append(Piece.new(state.get_meshes()[node.mesh].mesh.get_mesh(), node.xform))


func _trunk() -> ConvexPolygonShape3D:
	var points := PackedVector3Array()
	for side: int in 6:
		for height: float in [TRUNK_FOOT, TRUNK_TOP]:
			points.append(Vector3(TRUNK_RADIUS, height, 0.0).rotated(Vector3.UP, side * TAU / 6.0))
	var trunk := ConvexPolygonShape3D.new()
	trunk.points = points
	return trunk


## A model may be open or mirrored, so both of its sides are solid.
func _triangles_of(meshes: Array[Piece]) -> Array[Piece]:
	var faces := PackedVector3Array()
	for piece: Piece in meshes:
		faces.append_array(piece.transform * (piece.resource as Mesh).get_faces())
	if faces.is_empty():
		return []
	var triangles := ConcavePolygonShape3D.new()
	triangles.backface_collision = true
	triangles.set_faces(faces)
	return [Piece.new(triangles)]
