@tool
extends RefCounted
## Reads the exports in a level's folder, each either whole or not at all.
##
## terrain.json is written last, and lists every part with a stamp. A part that carries another stamp belongs to
## another export, so the folder is being written.

const WatchedFile := preload("watched_file.gd")

## How long the folder may be incomplete before that is worth a warning.
const PATIENCE_MSEC := 10_000


## What one export changes.
class Update:
	var description: Dictionary
	## The data of each new or changed part, by its file.
	var parts: Dictionary[String, Dictionary] = {}
	var removed: Array = []


var path: String

var _manifest: WatchedFile
## The stamps of the last whole export, by file.
var _stamps := {}
## The parts read so far of an export that is not whole yet.
var _waiting: Update
var _warn_at_msec := 0


func _init(folder: String) -> void:
	path = folder
	_manifest = WatchedFile.new(path.path_join("terrain.json"))
	_warn_at_msec = Time.get_ticks_msec() + PATIENCE_MSEC


## Returns null unless a new export is there in full.
func read() -> Update:
	if _manifest.read():
		_begin(_manifest.parse())
	if not _waiting:
		if _stamps.is_empty():
			_lack(_manifest.path)
		return null
	var stamps: Dictionary = _waiting.description.parts
	for file: String in stamps:
		if stamps[file] != _stamps.get(file) and file not in _waiting.parts and not _load(file, stamps[file]):
			_lack(path.path_join(file))
			return null
	var update := _waiting
	update.removed = _stamps.keys().filter(func(file: String) -> bool: return file not in stamps)
	_stamps = stamps
	_waiting = null
	return update


func _begin(description: Variant) -> void:
	_waiting = null
	_warn_at_msec = Time.get_ticks_msec() + PATIENCE_MSEC
	if description and description.get("preset") == "godot-scene":
		_waiting = Update.new()
		_waiting.description = description


func _load(file: String, stamp: String) -> bool:
	var full_path := path.path_join(file)
	if not FileAccess.file_exists(full_path):
		return false
	var resource := ResourceLoader.load(full_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if not resource or resource.get_meta("stamp", "") != stamp:
		return false
	_waiting.parts[file] = resource.get_meta("data")
	return true


func _lack(file: String) -> void:
	if _warn_at_msec > 0 and Time.get_ticks_msec() > _warn_at_msec:
		_warn_at_msec = 0
		push_warning("Terrajam: %s is missing, or belongs to another export. Export the level again." % file)
