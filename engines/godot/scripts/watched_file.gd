@tool
extends RefCounted
## A text file that is read again only when it may have changed.

## The time of a change is known only to the second, or on some disks to two.
const SETTLING_MSEC := 2500

var path: String
## Empty while there is no such file.
var text := ""

var _modified := -1
var _noticed_msec := 0


func _init(file: String) -> void:
	path = file


## Returns whether the text has changed.
func read() -> bool:
	var exists := FileAccess.file_exists(path)
	var modified := FileAccess.get_modified_time(path) if exists else -1
	if modified != _modified:
		_modified = modified
		_noticed_msec = Time.get_ticks_msec()
	elif _noticed_msec < 0:
		return false
	# The last read comes after the time has settled, however long the caller has paused.
	if Time.get_ticks_msec() - _noticed_msec > SETTLING_MSEC:
		_noticed_msec = -1
	var before := text
	text = FileAccess.get_file_as_string(path) if exists else ""
	return text != before


## The object that the file holds, or null if it holds none.
func parse() -> Variant:
	var json := JSON.new()
	return json.data if json.parse(text) == OK and json.data is Dictionary else null
