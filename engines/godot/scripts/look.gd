@tool
extends RefCounted
## The uniforms that the level's materials share: the layers' textures, the texturing rules and the mood.

const LAYERS := 8

var _uniforms := {}
## A weak reference to each material.
var _materials: Array[WeakRef] = []
## The files of each layer's two pictures: its colour and height, and its normal and roughness.
var _layers: Dictionary[int, Array] = {}


## Decodes a PNG or a JPEG to RGBA.
static func image_of(bytes: PackedByteArray) -> Image:
	var image := Image.new()
	if bytes[0] == 0xFF:
		image.load_jpg_from_buffer(bytes)
	else:
		image.load_png_from_buffer(bytes)
	image.convert(Image.FORMAT_RGBA8)
	return image


static func array_of(images: Array[Image]) -> Texture2DArray:
	for image: Image in images:
		image.generate_mipmaps()
	var array := Texture2DArray.new()
	array.create_from_images(images)
	return array


## The amounts of light in #rrggbb, with the gamma of 2 that Terrajam's colours have.
static func light_in(html: String) -> Vector3:
	var color := Color.html(html)
	return Vector3(color.r * color.r, color.g * color.g, color.b * color.b)


## A new material that has the shared uniforms, now and after every export.
func material(shader: Shader, own_uniforms: Dictionary = {}) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = shader
	_assign(made, _uniforms)
	_assign(made, own_uniforms)
	_materials.append(weakref(made))
	return made


## Takes in an export's description and its changed parts.
func update(description: Dictionary, parts: Array) -> void:
	var next := _textures_of(parts)
	for uniform: String in description.uniforms:
		next[uniform] = _uniform_value(description.uniforms[uniform])
	var azimuth := deg_to_rad(description.sun.azimuth)
	next.sun_direction = Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(description.sun.elevation)).rotated(Vector3.UP, -azimuth)

	var changed := {}
	for uniform: String in next:
		if uniform not in _uniforms or next[uniform] != _uniforms[uniform]:
			changed[uniform] = next[uniform]
	_uniforms.merge(changed, true)
	_materials = _materials.filter(func(held: WeakRef) -> bool: return held.get_ref() != null)
	for held: WeakRef in _materials:
		_assign(held.get_ref(), changed)


func value_of(uniform: String) -> Variant:
	return _uniforms[uniform]


func _assign(target: ShaderMaterial, uniforms: Dictionary) -> void:
	for uniform: String in uniforms:
		target.set_shader_parameter(uniform, uniforms[uniform])


func _uniform_value(value: Variant) -> Variant:
	if value is not Array:
		return value
	var numbers := PackedFloat32Array(value)
	match numbers.size():
		3:
			return Vector3(numbers[0], numbers[1], numbers[2])
		4:
			return Vector4(numbers[0], numbers[1], numbers[2], numbers[3])
	return numbers


func _textures_of(parts: Array) -> Dictionary:
	var textures := {}
	var has_new_layer := false
	for part: Dictionary in parts:
		match part.kind:
			"patterns":
				textures.noise = _texture_of(part.pictures[0])
				textures.cliff = _texture_of(part.pictures[1])
			"color_map":
				textures.color_map = _texture_of(part.pictures[0])
			"layer":
				_layers[int(part.layer)] = part.pictures
				has_new_layer = true
	return textures.merged(_layer_uniforms()) if has_new_layer else textures


func _texture_of(bytes: PackedByteArray) -> ImageTexture:
	var image := image_of(bytes)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


func _layer_uniforms() -> Dictionary:
	var images: Array[Image] = []
	var side := 1
	for layer: int in LAYERS:
		for bytes: PackedByteArray in _layers[layer]:
			images.append(image_of(bytes))
			side = maxi(side, images[-1].get_width())
	for image: Image in images:
		image.resize(side, side)
	var maps := array_of(images)
	var means := PackedVector4Array()
	for layer: int in LAYERS:
		# The last mipmap is the mean. The shader divides by it, so it is never zero.
		var mean := images[2 * layer].get_data().slice(-4)
		means.append(Vector4(mean[0], mean[1], mean[2], mean[3]).maxf(1.0) / 255.0)
	return {"layer_maps": maps, "layer_means": means}
