"""The scenes that more than one suite uses: diffuse colours on a floor, under one sun."""

import math
from pathlib import Path

from .assets import Assets
from .scene_file import SceneFile, Vector

COLORS = {"clay": [0.75, 0.3, 0.18], "moss": [0.25, 0.55, 0.25], "slate": [0.22, 0.36, 0.7], "straw": [0.8, 0.68, 0.3]}


def color(index: int) -> str:
    return list(COLORS)[index % len(COLORS)]


def stage(eye: Vector, target: Vector, fov: float) -> SceneFile:
    scene = SceneFile().set("image", size=[1920, 1080], samples=4)
    scene.set("camera.main", position=eye, look_at=target, fov=fov)
    scene.set("sky", color=[0.4, 0.55, 0.8], ambient=[0.16, 0.18, 0.22])
    scene.set("material.chalk", color=0.78).set("material.silver", type="mirror", color=0.9)
    for name, value in COLORS.items():
        scene.set(f"material.{name}", color=value)
    return scene


def outdoors(eye: Vector, target: Vector, fov: float, floor: float) -> SceneFile:
    scene = stage(eye, target, fov).place("plane", "chalk", [0, 0, 0], floor)
    return scene.set("light.sun", type="directional", direction=[-0.5, -0.8, -0.35], color=[0.8, 0.77, 0.7])


def circle(count: int, radius: float, height: float = 0) -> list[Vector]:
    angles = (2 * math.pi * (index + 0.3) / count for index in range(count))
    return [[round(radius * math.cos(angle), 4), height, round(radius * math.sin(angle), 4)] for angle in angles]


def add_ring(scene: SceneFile, assets: Assets, count: int, radius: float, material: str | None = None) -> SceneFile:
    """Pots and knots by turns, in the stage's colours unless a material is given."""
    models = [assets.pot(), assets.knot(200, 16)]
    for index, position in enumerate(circle(count, radius)):
        scene.place(models[index % 2], material or color(index), position, 1.2, rotation=[0, 40 * index, 0])
    return scene


def thumbnail(assets: Assets) -> SceneFile:
    scene = outdoors([1.5, 1.3, 1.9], [0, 0.3, 0], 32, 6).set("image", size=[512, 512])
    return scene.place(assets.pot(), "clay", [0, 0, 0], 1)


def dense_model(assets: Assets) -> SceneFile:
    return outdoors([3, 2.8, 4], [0, 0.3, 0], 35, 12).place(assets.wreath(), "slate", [0, 0, 0], 3.4)


def mirror_wall(assets: Assets) -> SceneFile:
    scene = outdoors([2.8, 2.2, 6], [0, 1, -1], 45, 14).place("box", "chalk", [0, 2, -3.2], [12, 4, 0.2])
    return add_ring(scene.place("quad", "silver", [0, 1.8, -3.05], [8, 3.2, 1]), assets, 8, 2.1)


def colonnade(assets: Assets) -> SceneFile:
    """Its camera is a cube's face, which is what has it baked."""
    scene = outdoors([0, 1.2, 0], [0, 1.2, -1], 90, 20).set("image", size=[1024, 1024])
    for position in circle(16, 7, 2):
        scene.place("box", "chalk", position, [0.6, 4, 0.6])
    return add_ring(scene, assets, 12, 3)


def grid(model: Path, count: int, colored: bool = True) -> SceneFile:
    """Copies in a square, which covers the same ground however many there are."""
    side = math.ceil(math.sqrt(count))
    step = 24 / side
    scene = outdoors([9, 7, 15], [0, 0, 2], 40, 30)
    for index in range(count):
        x, z = (round((place + 0.5) * step - 12, 4) for place in divmod(index, side))
        scene.place(model, color(index + index // side) if colored else None, [x, 0, z],
                    round(0.8 * step, 4), rotation=[0, 37 * index % 360, 0])
    return scene


def knot_on_floor(knot: Path) -> SceneFile:
    return outdoors([2, 2.5, 6], [0, 1.4, 0], 35, 12).place(knot, "straw", [0, 0, 0], 3)
