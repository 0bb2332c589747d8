extends SceneTree
## Prints, as JSON, what a game finds at each place that is given as x,z after `--`.


func _initialize() -> void:
	var scene: Node = load("res://main.tscn").instantiate()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	var terrain: Node3D = scene.get_node("Level/Terrain")
	var data: Resource = terrain.get_data()
	var found := {"levels": scene.get_child_count(), "places": {}}
	for place in OS.get_cmdline_user_args():
		var at := place.split_floats(",")
		var top := Vector3(at[0], 500, at[1])
		var ray := PhysicsRayQueryParameters3D.create(top, top + 1000 * Vector3.DOWN)
		var hit := terrain.get_world_3d().direct_space_state.intersect_ray(ray)
		var cell: Vector3 = terrain.world_to_map(top)
		var texel := Vector2i(roundi(cell.x), roundi(cell.z))
		found.places[place] = {
			"hit": hit.position.y if hit else null,
			"drawn": data.get_height_at(texel),
			"forest": data.get_texture(data.CHANNEL_SPLAT, 1).get_image().get_pixelv(texel).g,
			"eastward": 2 * data.get_texture(data.CHANNEL_NORMAL).get_image().get_pixelv(texel).r - 1,
		}
	print("FOUND ", JSON.stringify(found))
	quit()
