@tool
extends RefCounted
## The team's own scenes, by the names that they replace. They are kept in a file that no export writes:
## [code]{"enemy": "res://enemy.tscn"}[/code]. A path may also be relative to that file.

const WatchedFile := preload("watched_file.gd")

var scenes: Dictionary[String, PackedScene] = {}

var _file: WatchedFile
## As in the file, so that an entry whose scene is missing just now is not lost on saving.
var _paths := {}
var _is_changed := false


func _init(path: String) -> void:
	_file = WatchedFile.new(path)


## Returns whether the scenes have changed since the last call.
func read() -> bool:
	if _file.read():
		_parse()
	var was_changed := _is_changed
	_is_changed = false
	return was_changed


## Replaces the scenes. In the editor that is saved, and in a game it lasts until the game ends.
func change(changed: Dictionary[String, PackedScene]) -> void:
	read()
	var paths := {}
	for key: String in changed:
		paths[key] = changed[key].resource_path if changed[key] else "" if scenes.get(key) else _paths.get(key, "")
	scenes = changed.duplicate()
	_paths = paths
	_is_changed = true
	if Engine.is_editor_hint():
		_save()


## The scene of the first of these names that has one, or null.
func scene_for(names: Array[String]) -> PackedScene:
	for key: String in names:
		if not key.is_empty() and scenes.get(key):
			return scenes[key]
	return null


func _is_damaged() -> bool:
	if _file.text.strip_edges().is_empty() or _file.parse() != null:
		return false
	push_warning('Terrajam: %s must be JSON such as {"enemy": "res://enemy.tscn"}. Mend or delete it.' % _file.path)
	return true


func _parse() -> void:
	if _is_damaged():
		return
	_paths = _file.parse() if _file.parse() else {}
	scenes = {}
	for key: String in _paths:
		scenes[key] = _load(key, str(_paths[key]))
	_is_changed = true


func _load(key: String, path: String) -> PackedScene:
	if path.is_empty():
		return null
	var full_path := _file.path.get_base_dir().path_join(path).simplify_path() if path.is_relative_path() else path
	var scene := load(full_path) as PackedScene if ResourceLoader.exists(full_path) else null
	if not scene:
		push_warning('Terrajam: %s maps "%s" to %s, where there is no scene.' % [_file.path, key, path])
	return scene


func _save() -> void:
	if _is_damaged():
		return
	var file := FileAccess.open(_file.path, FileAccess.WRITE)
	if not file:
		push_error("Terrajam: cannot save %s: %s." % [_file.path, error_string(FileAccess.get_open_error())])
		return
	file.store_string(JSON.stringify(_paths, "  ") + "\n")
