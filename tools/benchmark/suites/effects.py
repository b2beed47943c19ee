"""What each effect costs, raster and traced."""

from collections.abc import Callable

from .. import scenes
from ..assets import Assets
from ..bench import Bench
from ..contest import SPECULA, Case, hold_contest, render_entry
from ..pictures import psnr
from ..report import DECIBELS, RATIO, SECONDS, TEXT, Table
from ..scene_file import SceneFile
from ..sky import made_sky
from ..timing import time_entries

Change = Callable[[SceneFile], SceneFile]


def showroom(assets: Assets) -> SceneFile:
    """A panel and a ball among models. All is diffuse until an effect changes it."""
    scene = scenes.outdoors([2.5, 2.2, 6], [0, 1, 0], 40, 14).set("material.panel").set("material.ball")
    del scene.tables["sky"]["color"]
    scene.set("sky", image=made_sky(assets.bench))  # A look-up in a plain sky would cost nothing.
    scene.set("object.panel", shape="quad", material="panel", position=[0, 1.7, -3.2], scale=[7, 3.2, 1])
    scene.set("object.ball", shape="sphere", material="ball", position=[0, 1.1, 0], scale=2.2)
    return scenes.add_ring(scene, assets, 8, 2.4)


def rippled_glass(scene: SceneFile) -> SceneFile:
    return scene.set("texture.ripples", type="noise").set("material.pane", type="glass", normal_map="ripples")


EFFECTS: dict[str, Change] = {
    "mirror": lambda scene: scene.set("material.panel", type="mirror"),
    "resolution-mirror": lambda scene: scene.set("material.panel", type="mirror", resolution=[1024, 512]),
    "camera-texture": lambda scene: (
        scene.set("camera.spy", position=[-4, 3, -2], look_at=[0, 1, 0])
        .set("texture.feed", type="camera", camera="spy", size=[1024, 512])
        .set("material.panel", type="unlit", texture="feed")),
    "reflect": lambda scene: scene.set("material.ball", type="reflect"),
    "refract": lambda scene: scene.set("material.ball", type="refract"),
    "fresnel": lambda scene: scene.set("material.ball", type="fresnel", color=[0.1, 0.2, 0.5]),
    "probe": lambda scene: scene.set("material.ball", type="reflect", cubemap="own"),
    "glass": lambda scene: rippled_glass(scene).place("quad", "pane", [1, 1.3, 3.2], [2, 1.6, 1]),
    "pbr": lambda scene: scene.set("material.ball", type="pbr", color=[0.9, 0.6, 0.2], metallic=1, roughness=0.3),
    "soft-shadows": lambda scene: scene.set("light.sun", angle=5),
    "occlusion": lambda scene: scene.set("image", occlusion=1),
}


def yard(assets: Assets) -> SceneFile:
    return scenes.add_ring(scenes.outdoors([0, 2.5, 6], [0, 0.5, 0], 40, 14), assets, 8, 2.1)


def with_screen(scene: SceneFile, material: str) -> SceneFile:
    """A sheet across the whole of the yard's view, at z = 5."""
    return scene.place("quad", material, [0, 2.2, 5], [3, 2, 1], shadow=False)


def filled_by_mirror(assets: Assets) -> SceneFile:
    """The yard's camera reflected in the sheet, so that it sees the yard's own picture with left and right swapped."""
    return with_screen(yard(assets), "silver").set("camera.main", position=[0, 2.5, 4], look_at=[0, 0.5, 10])


def facing_mirrors(assets: Assets) -> SceneFile:
    return scenes.mirror_wall(assets).place("quad", "silver", [0, 2, 6.5], [12, 4, 1], shadow=False)


def refracting_models(assets: Assets) -> SceneFile:
    """POV-Ray's clear objects cast no shadow, so here Specula's cast none either."""
    scene = yard(assets).set("material.crystal", type="refract")
    return scene.place(assets.knot(400, 48), "crystal", [0, 0.2, 2.6], 2.4, shadow=False)


FULL_FRAMES: dict[str, Callable[[Assets], SceneFile]] = {
    "all-mirror": filled_by_mirror,
    "all-glass": lambda assets: with_screen(rippled_glass(yard(assets)), "pane"),
}
TRACED: dict[str, Callable[[Assets], SceneFile]] = {
    "traced-mirror": scenes.mirror_wall, "traced-mirrors": facing_mirrors, "traced-refraction": refracting_models}


def cost_table(bench: Bench, title: str, plain: Callable[[Assets], SceneFile],
               changed: dict[str, Callable[[Assets], SceneFile]]) -> Table:
    table = Table(f"{title}: build + render at 1080p", {
        "effect": TEXT, "without, s": SECONDS, "raster, s": SECONDS, "raster cost": RATIO, "traced, s": SECONDS,
        "traced cost": RATIO, "dB between them": DECIBELS})
    for name in bench.chosen(changed):
        file = changed[name](Assets(bench)).save(bench, "effects", name)
        without, raster, traced = time_entries(bench, "effects", name, {
            "without": render_entry(bench, plain(Assets(bench)).save(bench, "effects", plain.__name__)),
            "raster": render_entry(bench, file, "--effects=raster"),
            "traced": render_entry(bench, file, "--effects=traced")}).values()
        table.add(name, without.drawing, raster.drawing, raster.drawing / without.drawing, traced.drawing,
                  traced.drawing / without.drawing, psnr(raster.folder, traced.folder))
    return table


def tracing_table(bench: Bench) -> Table:
    table = Table("Tracing beside POV-Ray", {
        "scene": TEXT, "Specula's build + render, s": SECONDS, "POV-Ray's trace, s": SECONDS,
        "share of POV-Ray's time": RATIO, "dB between them": DECIBELS})
    for name in bench.chosen(TRACED):
        case = Case("effects", name, TRACED[name](Assets(bench)).save(bench, "effects", name))
        contest = hold_contest(bench, case, {SPECULA: case.specula(bench, "--effects=traced")}, ["povray"])
        if peer := contest.timings.get("povray"):
            table.add(name, contest.own.drawing, peer.phase("render"), contest.own.drawing / peer.phase("render"),
                      psnr(contest.own.folder, peer.folder))
        else:
            table.add(name, contest.own.drawing, contest.excuses.get("povray"))
    return table


def in_showroom(change: Change) -> Callable[[Assets], SceneFile]:
    return lambda assets: change(showroom(assets))


def run(bench: Bench) -> list[Table]:
    return [cost_table(bench, "Each effect", showroom, {name: in_showroom(change) for name, change in EFFECTS.items()}),
            cost_table(bench, "An effect that fills the frame", yard, FULL_FRAMES), tracing_table(bench)]
