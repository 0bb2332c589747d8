@tool
extends EditorScript
## Adds the Terrajam export in this folder to the open scene, as HTerrain nodes. Choose File, Run, and save the scene.
##
## HTerrain's own dialog takes only four layers, and its collision has no holes. Running this again replaces the
## nodes that it added, and the terrain data in built/. Put your own nodes beside them, not under them.

const ADD_ON := "res://addons/zylann.hterrain/"
## HTerrain hides a vertex whose alpha in the colour map is less than this.
const HOLE_ALPHA := 128

var _folder: String = (get_script() as Script).resource_path.get_base_dir()
var _description: Dictionary


func _run() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if not ResourceLoader.exists(ADD_ON + "hterrain.gd"):
		push_error("Terrajam: install the HTerrain add-on in %s first." % ADD_ON)
		return
	if scene == null:
		push_error("Terrajam: open a 3D scene first.")
		return
	_description = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("terrain.json")))

	var level := _empty_level_in(scene)
	var textures := _texture_set()
	for tile: Dictionary in _description.get("tiles", [_description]):
		_add_tile(level, tile, textures)
	if _description.has("contents"):
		var contents: PackedScene = load(_folder.path_join(_description.contents))
		_add(level, contents.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Contents")
	EditorInterface.mark_scene_as_unsaved()
	# A game loads the maps only once they are imported, and only a scan finds their new folders.
	EditorInterface.get_resource_filesystem().scan()


## The node of an earlier run is kept, with the name and the place that the user gave it.
func _empty_level_in(scene: Node) -> Node:
	for level in scene.find_children("*", "Node3D"):
		if level.get_meta("terrajam_folder", "") == _folder:
			for child in level.get_children():
				child.free()
			return level
	var level := Node3D.new()
	level.set_meta("terrajam_folder", _folder)
	_add(scene, level, "Level")
	return level


func _add(parent: Node, node: Node, title: String) -> void:
	node.name = title
	parent.add_child(node, true)
	node.owner = EditorInterface.get_edited_scene_root()


## Reads the file itself, since Godot's importer repaints transparent texels and may compress the rest.
func _picture(file: String) -> Image:
	var picture := Image.new()
	picture.load_png_from_buffer(FileAccess.get_file_as_bytes(_folder.path_join(file)))
	return picture


## Keeps large data out of the scene's own file.
func _save(resource: Resource, file: String) -> void:
	var path := _folder.path_join("built").path_join(file)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	resource.take_over_path(path)
	ResourceSaver.save(resource, path, ResourceSaver.FLAG_COMPRESS)


func _texture_set() -> Resource:
	var textures: Resource = load(ADD_ON + "hterrain_texture_set.gd").new()
	textures.set_mode(textures.MODE_TEXTURE_ARRAYS)
	var types := {"colorHeight": textures.TYPE_ALBEDO_BUMP, "normalRoughness": textures.TYPE_NORMAL_ROUGHNESS}
	for role: String in types:
		var pictures: Array[Image] = []
		for layer: Dictionary in _description.packed:
			pictures.append(_picture(layer[role]))
			pictures[-1].generate_mipmaps()
		var array := Texture2DArray.new()
		array.create_from_images(pictures)
		_save(array, role.to_snake_case() + ".res")
		textures.set_texture_array(types[role], array)
	return textures


## In metres, north row first.
func _heights(tile: Dictionary) -> PackedFloat32Array:
	var codes := FileAccess.get_file_as_bytes(_folder.path_join(tile.heightmap))
	var lowest: float = _description.minHeight
	var step: float = (_description.maxHeight - lowest) / 65535.0
	var heights := PackedFloat32Array()
	heights.resize(codes.size() >> 1)
	for i in heights.size():
		heights[i] = lowest + step * codes.decode_u16(2 * i)
	return heights


## East, north and up, for cells of one unit. HTerrain would bake them over many frames, which a quick save cuts short.
func _normals(heights: PackedFloat32Array, side: int) -> Image:
	var normals := Image.create_empty(side, side, false, Image.FORMAT_RGB8)
	for z in side:
		var row := z * side
		var north_row := maxi(z - 1, 0) * side
		var south_row := mini(z + 1, side - 1) * side
		for x in side:
			var east := heights[row + maxi(x - 1, 0)] - heights[row + mini(x + 1, side - 1)]
			var north := heights[south_row + x] - heights[north_row + x]
			var normal := (Vector3(east, north, 2).normalized() + Vector3.ONE) / 2
			normals.set_pixel(x, z, Color(normal.x, normal.y, normal.z))
	return normals


func _terrain_data(tile: Dictionary, heights: PackedFloat32Array, folder: String) -> Resource:
	var side: int = _description.width
	var data: Resource = load(ADD_ON + "hterrain_data.gd").new()
	data.resize(side)
	data.get_image(data.CHANNEL_HEIGHT).set_data(side, side, false, Image.FORMAT_RF, heights.to_byte_array())
	data.get_image(data.CHANNEL_NORMAL).copy_from(_normals(heights, side))
	data.get_image(data.CHANNEL_COLOR).copy_from(_picture(tile.holes))
	# The shader reads four splat maps, and takes one that is absent for white.
	while data.get_map_count(data.CHANNEL_SPLAT) < 4:
		data._edit_add_map(data.CHANNEL_SPLAT)
	for i: int in tile.paint.size():
		data.get_image(data.CHANNEL_SPLAT, i).copy_from(_picture(tile.paint[i]))
	data.notify_full_change()
	DirAccess.make_dir_recursive_absolute(folder)
	data.take_over_path(folder.path_join(data.META_FILENAME))
	data.save_data(folder)
	return data


func _add_tile(level: Node, tile: Dictionary, textures: Resource) -> void:
	var title: String = tile.heightmap.get_basename().replace("heightmap", "terrain")
	var cell: float = _description.cell
	var heights := _heights(tile)
	var data := _terrain_data(tile, heights, _folder.path_join("built").path_join(title))

	var terrain: Node3D = load(ADD_ON + "hterrain.gd").new()
	terrain.position = Vector3(tile.position[0], tile.position[1], tile.position[2])
	terrain.map_scale = Vector3(cell, 1, cell)
	terrain.set_collision_enabled(false)
	terrain.set_shader_type(terrain.SHADER_MULTISPLAT16)
	# This shader has one size for all layers.
	terrain.set_shader_param("u_ground_uv_scale", _description.layers[0].size / cell)
	terrain.set_texture_set(textures)
	terrain.set_data(data)
	_add(level, terrain, title.capitalize())

	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = _shape(tile, heights)
	_save(collider.shape, title.path_join("collision.res"))
	var half: float = (_description.width - 1) * cell / 2
	collider.position = Vector3(half, 0, half)
	collider.scale = Vector3.ONE * cell
	_add(terrain, body, "Collision")
	_add(body, collider, "Shape")


## The heights in cells, since a shape may only be scaled evenly. Godot leaves out every triangle that touches a NaN.
func _shape(tile: Dictionary, metres: PackedFloat32Array) -> HeightMapShape3D:
	var colors := _picture(tile.holes).get_data()
	var cell: float = _description.cell
	var heights := metres.duplicate()
	for i in heights.size():
		heights[i] = NAN if colors[4 * i + 3] < HOLE_ALPHA else heights[i] / cell
	var shape := HeightMapShape3D.new()
	shape.map_width = _description.width
	shape.map_depth = _description.width
	shape.map_data = heights
	return shape
