# Imports a GLB into an empty scene, and renders it from above in both engines.
import json
import sys

import bpy

glb, folder, side = sys.argv[sys.argv.index("--") + 1 :]
side = float(side)
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=glb)
scene = bpy.context.scene

# A sun of this strength shows level, matte ground in its own colour.
bpy.ops.object.light_add(type="SUN", rotation=(0.5, 0, 0))
bpy.context.object.data.energy = 3.5
# The camera is far enough for depth to be coarse, as it is in a view of a whole level.
bpy.ops.object.camera_add(location=(side / 2, -side / 2, 4 * side))
scene.camera = bpy.context.object
scene.camera.data.lens = 4 * scene.camera.data.sensor_width
scene.camera.data.clip_end = 8 * side
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x = scene.render.resolution_y = 64
scene.cycles.samples = 8
scene.cycles.use_denoising = False
scene.eevee.taa_render_samples = 1
scene.eevee.use_shadows = False

eevee = "BLENDER_EEVEE_NEXT" if (4, 2) <= bpy.app.version < (5, 0) else "BLENDER_EEVEE"
for name, engine in [("cycles", "CYCLES"), ("eevee", eevee)]:
    scene.render.engine = engine
    scene.render.filepath = f"{folder}/{name}.png"
    bpy.ops.render.render(write_still=True)
print("NAMES", json.dumps([each.name for each in scene.objects]))
