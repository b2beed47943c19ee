"""Runs inside Blender: renders a model under a sky with Cycles, in linear light.

blender --background --factory-startup --python blender_script.py -- MODEL SKY SIDE SAMPLES FOLDER

It leaves two renders that differ only in their noise, a third whose alpha is the model's outline, and camera.json.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Matrix, Vector  # type: ignore[import]

FOV = 30
TOWARDS_EYE = Vector((0.35, 0.25, 1)).normalized()
# Blender's Z is glTF's Y.
BLENDER_FROM_GLTF = Matrix(((1, 0, 0), (0, 0, -1), (0, 1, 0)))


def import_model(file: str) -> None:
    if file.lower().endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=file)
    else:
        # Blender 3.4's importer uses an alias that numpy 1.24 dropped.
        vars(np).setdefault("bool", bool)
        bpy.ops.import_scene.gltf(filepath=file)
    for thing in bpy.data.objects:
        thing.animation_data_clear()  # Specula shows the nodes' own pose, not an animation's first frame.
        for bone in thing.pose.bones if thing.pose else []:
            bone.matrix_basis.identity()


def add_camera(scene: Any) -> dict[str, object]:
    """Frames the model, and returns the camera in glTF's axes."""
    corners = np.array([instance.matrix_world @ Vector(corner)
                        for instance in bpy.context.evaluated_depsgraph_get().object_instances
                        if instance.object.type == "MESH" for corner in instance.object.bound_box])
    low, high = Vector(corners.min(axis=0)), Vector(corners.max(axis=0))
    centre, radius = (low + high) / 2, (high - low).length / 2
    distance = radius / math.tan(math.radians(FOV / 2))

    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location = centre + distance * (BLENDER_FROM_GLTF @ TOWARDS_EYE)
    scene.camera.rotation_euler = (centre - scene.camera.location).to_track_quat("-Z", "Y").to_euler()
    lens = scene.camera.data
    lens.angle, lens.clip_start, lens.clip_end = math.radians(FOV), distance / 100, distance * 100
    gltf_from_blender = BLENDER_FROM_GLTF.transposed()
    return {"position": list(gltf_from_blender @ scene.camera.location), "look_at": list(gltf_from_blender @ centre),
            "fov": FOV, "radius": radius}


def add_sky(scene: Any, file: str) -> None:
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    panorama = tree.nodes.new("ShaderNodeTexEnvironment")
    panorama.image = bpy.data.images.load(file)
    tree.links.new(panorama.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def set_up_cycles(scene: Any, side: int) -> None:
    """Nothing that trades truth for smoothness is left on."""
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = side
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_mode = "RGBA"
    cycles = scene.cycles
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"


def render(scene: Any, file: Path, samples: int, seed: int) -> None:
    scene.cycles.samples, scene.cycles.seed = samples, seed
    scene.render.filepath = str(file)
    bpy.ops.render.render(write_still=True)


def main(model: str, sky: str, side: str, samples: str, folder: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    import_model(model)
    camera = add_camera(scene)
    add_sky(scene, sky)
    set_up_cycles(scene, int(side))
    for seed in range(2):
        render(scene, Path(folder, f"half{seed}.exr"), int(samples) // 2, seed)
    scene.render.film_transparent = True
    render(scene, Path(folder, "outline.exr"), 4, 0)
    Path(folder, "camera.json").write_text(json.dumps(camera))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1:])
