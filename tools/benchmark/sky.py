"""The benchmark's own HDR panorama."""

from pathlib import Path

from . import scenes
from .bench import Bench, run
from .cache import is_fresh


def made_sky(bench: Bench) -> Path:
    """A small, fierce sun over a ring of coloured blocks, which is hard on a prefilter. Specula bakes it."""
    scene = scenes.outdoors([0, 1.5, 0], [0, 1.5, -1], 90, 400).set("material.fire", color=0, emission=2000)
    scene.place("sphere", "fire", [50, 80, 35], 4, shadow=False)
    for index, position in enumerate(scenes.circle(9, 12, 2)):
        scene.place("box", scenes.color(index), position, [4, 3 + index, 4])
    file = scene.save(bench, "sky", "sun")
    panorama = bench.folder("assets", "sun") / "cubemap.hdr"
    if not is_fresh(panorama, [file]):
        run([bench.specula, "bake", file, "-o", panorama.parent, "--layout=equirect", "--format=hdr", "--size=256"])
    return panorama
