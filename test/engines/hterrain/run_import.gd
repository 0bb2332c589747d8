@tool
extends EditorPlugin
## Does what a user does in the editor: opens the scene, runs the script twice, and saves.

## HTerrain bakes its normals in tiles, one every other frame.
const BAKING_FRAMES := 200


func _enter_tree() -> void:
	await _files_imported()
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.open_scene_from_path("res://main.tscn")
	for run in 2:
		await _files_imported()
		load("res://level/import_hterrain.gd").new()._run()
	OS.low_processor_usage_mode = false
	for frame in BAKING_FRAMES:
		await get_tree().process_frame
	EditorInterface.save_scene()
	await _files_imported()
	get_tree().quit()


func _files_imported() -> void:
	await get_tree().create_timer(1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
