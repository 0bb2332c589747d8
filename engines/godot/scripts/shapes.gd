@tool
extends RefCounted
## Gives a zone's Area3D its volume, and a path's or a road's Path3D its curve.
##
## A new shape goes into the node that is there, so what a game has connected or added to that node stays.

## The fields of an entry in terrain.json that make its shape.
const FIELDS: Array[String] = ["outline", "height", "bottom", "top", "points", "course", "closed"]
## Metres by which a zone reaches under its lowest ground, so that what stands there is safely inside.
const FOOTING := 0.1


static func vector_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## What tells whether an entry's shape has changed. It is empty for an object or a marker.
static func shape_of(entry: Dictionary) -> Array:
	var shape := []
	for field: String in FIELDS:
		if field in entry:
			shape.append(entry[field])
	return shape


static func new_zone() -> Area3D:
	var volume := CollisionPolygon3D.new()
	volume.name = "Volume"
	# The polygon's x and y are then the level's x and z.
	volume.rotation.x = PI / 2.0
	var zone := Area3D.new()
	zone.add_child(volume)
	return zone


static func reshape(node: Node3D, entry: Dictionary) -> void:
	if node is Area3D:
		_fill(node.get_node("Volume") as CollisionPolygon3D, entry)
	elif node is Path3D:
		(node as Path3D).curve = _curve_of(entry)


## Godot cuts a concave polygon into convex shapes by itself.
static func _fill(volume: CollisionPolygon3D, zone: Dictionary) -> void:
	var middle := vector_of(zone.position)
	var corners := PackedVector2Array()
	for corner: Array in zone.outline:
		var offset := vector_of(corner) - middle
		corners.append(Vector2(offset.x, offset.z))
	volume.depth = zone.top - zone.bottom + FOOTING
	volume.position.y = volume.depth / 2.0 - FOOTING
	volume.polygon = corners


static func _curve_of(path: Dictionary) -> Curve3D:
	var curve := Curve3D.new()
	var last := Vector3.INF
	for numbers: Array in path.course:
		var point := vector_of(numbers)
		# Godot cannot find a direction between equal points.
		if point != last:
			curve.add_point(point)
		last = point
	if path.get("closed", false) and curve.point_count > 2 and curve.get_point_position(0) == last:
		curve.remove_point(curve.point_count - 1)
	curve.closed = path.get("closed", false)
	return curve
