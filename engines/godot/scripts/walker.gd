extends CharacterBody3D
## A first-person walker to try a level with. WASD or the arrows walk, Shift runs, Space jumps and Esc frees the mouse.

const HEIGHT := 1.8
const RADIUS := 0.3
const EYE_HEIGHT := 1.65
const SPEED := 5.0
const RUN_FACTOR := 2.5
const JUMP_SPEED := 7.0
const GRAVITY := 20.0
const MAX_SLOPE_DEGREES := 50.0
const STEP_HEIGHT := 0.4
const RADIANS_A_PIXEL := 0.003
## After falling for this long it starts again.
const LONGEST_FALL_SECONDS := 8.0

## Gives the land's height at an x and z of the walker's parent.
var ground_height: Callable

var _camera := Camera3D.new()
var _start: Transform3D
var _ground := NAN


func _ready() -> void:
	_start = transform
	collision_layer = 0
	floor_max_angle = deg_to_rad(MAX_SLOPE_DEGREES)
	floor_snap_length = STEP_HEIGHT
	var capsule := CapsuleShape3D.new()
	capsule.height = HEIGHT
	capsule.radius = RADIUS
	var collider := CollisionShape3D.new()
	collider.shape = capsule
	collider.position.y = HEIGHT / 2.0
	add_child(collider)
	_camera.position.y = EYE_HEIGHT
	_camera.fov = 60.0
	_camera.far = 8000.0
	add_child(_camera)
	_camera.make_current()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.screen_relative.x * RADIANS_A_PIXEL)
		_camera.rotation.x = clampf(_camera.rotation.x - motion.screen_relative.y * RADIANS_A_PIXEL, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	_rise_with_the_land()
	var across := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var back := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var speed := SPEED * (RUN_FACTOR if Input.is_physical_key_pressed(KEY_SHIFT) else 1.0)
	var pace := global_basis * Vector3(across, 0.0, back).normalized() * speed
	velocity = Vector3(pace.x, velocity.y - GRAVITY * delta, pace.z)
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = JUMP_SPEED
	if is_on_floor() and is_on_wall():
		_step_up(pace.normalized() * RADIUS)
	move_and_slide()
	if velocity.y < -GRAVITY * LONGEST_FALL_SECONDS:
		transform = _start
		velocity = Vector3.ZERO
	_ground = ground_height.call(position.x, position.z)


func _held(key: Key, other_key: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other_key))


## A new export may raise the land through the walker, which would then fall out of the world.
func _rise_with_the_land() -> void:
	var ground: float = ground_height.call(position.x, position.z)
	if ground > _ground and position.y > _ground - STEP_HEIGHT:
		position.y = maxf(position.y, ground + 0.1)


func _step_up(ahead: Vector3) -> void:
	var lift := Vector3.UP * STEP_HEIGHT
	var landing := KinematicCollision3D.new()
	if test_move(global_transform, lift) or test_move(global_transform.translated(lift), ahead):
		return
	if test_move(global_transform.translated(lift + ahead), -lift, landing) and landing.get_angle() < floor_max_angle:
		global_position += lift + ahead + landing.get_travel()
