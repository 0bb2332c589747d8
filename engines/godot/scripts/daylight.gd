@tool
extends Node3D
## The sun, the sky and the haze of the world's mood.

const Look := preload("look.gd")
const SKY := preload("../shaders/sky.gdshader")

const SHADOW_METRES := 160.0
## Haze hides about half of what is this far away, even where the mood has no fog.
const CLEAR_SIGHT := 3000.0
## The share of the light that the ground gives back in Terrajam.
const EXPOSURE := 0.92

var _look: Look
var _sun := DirectionalLight3D.new()
var _environment := Environment.new()


func _init(look: Look) -> void:
	name = "Daylight"
	_look = look
	_sun.name = "Sun"
	_sun.shadow_enabled = true
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	_sun.directional_shadow_max_distance = SHADOW_METRES
	_sun.directional_shadow_split_1 = 0.2
	_sun.directional_shadow_fade_start = 0.7
	_sun.directional_shadow_blend_splits = true
	add_child(_sun)

	_environment.background_mode = Environment.BG_SKY
	_environment.sky = Sky.new()
	_environment.sky.sky_material = look.material(SKY)
	_environment.sky.radiance_size = Sky.RADIANCE_SIZE_128
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.ambient_light_sky_contribution = 0.0
	_environment.fog_enabled = true
	_environment.fog_mode = Environment.FOG_MODE_DEPTH
	_environment.fog_density = 1.0
	_environment.fog_depth_begin = 0.0
	_environment.fog_depth_curve = 0.8
	_environment.fog_sky_affect = 0.0
	var world := WorldEnvironment.new()
	world.name = "Environment"
	world.environment = _environment
	add_child(world)


func update(description: Dictionary) -> void:
	var ambient: Vector3 = _look.value_of("ambient_color") * EXPOSURE
	var sunlight: Vector3 = _look.value_of("sun_color") * EXPOSURE
	var direction: Vector3 = _look.value_of("sun_direction")
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		sunlight = _added_on_screen(sunlight, ambient, maxf(direction.y, 0.3))
	var strength := maxf(sunlight[sunlight.max_axis_index()], 0.0001)
	_sun.basis = Basis.looking_at(-direction, Vector3.UP if absf(direction.y) < 0.999 else Vector3.FORWARD)
	_sun.light_color = _color_of(sunlight / strength)
	_sun.light_energy = pow(strength, 1.1)
	_environment.ambient_light_color = _color_of(ambient)
	_environment.fog_light_color = _color_of(_look.value_of("haze_color"))
	_environment.fog_depth_end = 2.4 / (1.0 / CLEAR_SIGHT + description.mood.fogDensity)


## Compatibility adds a light that casts shadows after the gamma, not before. This one then lights level ground as much.
func _added_on_screen(sunlight: Vector3, ambient: Vector3, share: float) -> Vector3:
	var added := Vector3.ZERO
	for channel: int in 3:
		added[channel] = (sqrt(ambient[channel] + share * sunlight[channel]) - sqrt(ambient[channel])) ** 2 / share
	return added


func _color_of(light: Vector3) -> Color:
	return Color(sqrt(light.x), sqrt(light.y), sqrt(light.z))
