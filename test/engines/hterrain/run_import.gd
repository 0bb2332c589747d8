@tool
extends EditorPlugin
## Does what a user does in the editor: opens the scene, runs the script twice, and saves.

var _is_importing := false


func _enter_tree() -> void:
	var files := EditorInterface.get_resource_filesystem()
	files.resources_reimporting.connect(func(_paths: PackedStringArray) -> void: _is_importing = true)
	files.resources_reimported.connect(func(_paths: PackedStringArray) -> void: _is_importing = false)
	await _files_imported()
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.open_scene_from_path("res://main.tscn")
	for run in 2:
		await _files_imported()
		load("res://level/import_hterrain.gd").new()._run()
	await _files_imported()
	EditorInterface.save_scene()
	await _files_imported()
	get_tree().quit()


func _files_imported() -> void:
	await get_tree().create_timer(1).timeout
	while _is_importing or EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
