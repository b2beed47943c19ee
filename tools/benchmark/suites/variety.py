"""Kinds of scene that the race leaves out."""

from collections.abc import Callable

from .. import scenes
from ..assets import Assets
from ..bench import Bench
from ..contest import DRAWS, SPECULA, Case, hold_contest, ratios_table, times_table
from ..report import Table
from ..scene_file import SceneFile
from .effects import filled_by_mirror


def large_triangles(_assets: Assets) -> SceneFile:
    scene = scenes.outdoors([4, 3, 6], [0, 1, 0], 40, 20).set("image", size=[3840, 2160])
    for index, position in enumerate(scenes.circle(5, 2.2, 1)):
        scene.place("box", scenes.color(index), position, [1.6, 2, 1.2], rotation=[0, 25 * index, 0])
    return scene


def interior(assets: Assets) -> SceneFile:
    scene = scenes.stage([4.5, 1.7, 5], [0, 1.1, 0], 55).set("sky", color=0, ambient=0.04)
    scene.set("material.bricks", texture=assets.bricks(), uv_scale=[4, 2])
    scene.set("material.planks", texture=assets.planks(), uv_scale=[5, 5])
    scene.place("plane", "planks", [0, 0, 0], 12).place("box", "bricks", [0, 1.9, 0], [12, 4, 12])
    for position in scenes.circle(6, 4.2, 1.9):
        scene.place("box", "bricks", position, [0.5, 4, 0.5])
    for index, position in enumerate(scenes.circle(8, 3.2, 3)):
        scene.set(f"light.lamp{index}", type="point", position=position, color=[1, 0.9, 0.75], intensity=1.8)
    return scenes.add_ring(scene, assets, 8, 2)


SCENES: dict[str, Callable[[Assets], SceneFile]] = {
    "large-triangles-4k": large_triangles,
    "interior": interior,
    "foliage": lambda assets: scenes.grid(assets.tree(), 49, colored=False),
    "10000-instances": lambda assets: scenes.grid(assets.pot(32), 10_000),
    "all-mirror": filled_by_mirror,
    "1-sample": lambda assets: scenes.dense_model(assets).set("image", samples=1),
    "16-samples": lambda assets: scenes.dense_model(assets).set("image", samples=16),
}


def run(bench: Bench) -> list[Table]:
    contests = []
    for name in bench.chosen(SCENES):
        case = Case("variety", name, SCENES[name](Assets(bench)).save(bench, "variety", name))
        contests.append(hold_contest(bench, case, {SPECULA: case.specula(bench)}, list(DRAWS)))
    return [ratios_table("Variety: Specula against the best peer", contests),
            times_table("Variety: all renderers", contests)]
