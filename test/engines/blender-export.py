"""Builds a textured sign, 2 m wide and 3 m tall, and saves it in a folder in each way that artists do."""

import math
import sys

import bpy

folder: str = sys.argv[-1]

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_plane_add(size=1, location=(1, 0, 1.5), rotation=(math.pi / 2, 0, 0))
sign = bpy.context.object
sign.scale = (2, 3, 1)

material = bpy.data.materials.new("Paint")
material.use_nodes = True
tree = material.node_tree
picture = tree.nodes.new("ShaderNodeTexImage")
picture.image = bpy.data.images.load(f"{folder}/red.png")
tree.links.new(picture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
sign.data.materials.append(material)

export_fbx = bpy.ops.export_scene.fbx
export_fbx(filepath=f"{folder}/default.fbx")
export_fbx(filepath=f"{folder}/embedded.fbx", path_mode="COPY", embed_textures=True)
export_fbx(filepath=f"{folder}/unity.fbx", apply_scale_options="FBX_SCALE_ALL", bake_space_transform=True)
export_fbx(filepath=f"{folder}/z-up.fbx", axis_forward="Y", axis_up="Z")
bpy.ops.wm.obj_export(filepath=f"{folder}/sign.obj")
