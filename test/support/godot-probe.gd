@tool
extends Node
## Answers a test's questions in a running game or editor. Each is a script in the folder named after `--`.

var _folder := OS.get_cmdline_user_args()
var _number := 0
var _is_busy := false


func _process(_delta: float) -> void:
	if _folder.is_empty() or _is_busy:
		return
	var path := _folder[0].path_join("%d.txt" % _number)
	if not FileAccess.file_exists(path):
		return
	_is_busy = true
	var script := GDScript.new()
	script.source_code = FileAccess.get_file_as_string(path)
	var answer: Variant = null
	if script.reload() == OK:
		var question: Object = script.new()
		answer = await question.call("answer", self, scene())
	print("ANSWER %d %s" % [_number, JSON.stringify(answer)])
	_number += 1
	_is_busy = false


func scene() -> Node:
	return get_tree().edited_scene_root if Engine.is_editor_hint() else get_tree().current_scene


## The height at which a ray from above first hits something, or null.
func hit(x: float, z: float) -> Variant:
	var ray := PhysicsRayQueryParameters3D.create(Vector3(x, 1000.0, z), Vector3(x, -1000.0, z))
	var found := (scene() as Node3D).get_world_3d().direct_space_state.intersect_ray(ray)
	return found.position.y if found else null


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame
