"""How time and memory grow with the job."""

from collections.abc import Callable

from .. import scenes
from ..assets import Assets
from ..bench import Bench
from ..contest import render_entry
from ..report import MEGABYTES, RATIO, SECONDS, TEXT, Table
from ..scene_file import SceneFile
from ..timing import time_entries


def with_triangles(assets: Assets, count: int) -> SceneFile:
    around = 250 if count < 10_000_000 else 1250
    return scenes.knot_on_floor(assets.knot(count // (2 * around), around))


def with_pixels(assets: Assets, count: int) -> SceneFile:
    return scenes.mirror_wall(assets).set("image", size=[round(count**0.5)] * 2)


def with_objects(assets: Assets, count: int) -> SceneFile:
    return scenes.grid(assets.pot(32), count)


SCENES: dict[str, Callable[[Assets, int], SceneFile]] = {
    "triangles": with_triangles, "pixels": with_pixels, "objects": with_objects}
SMALL = {"triangles": 200_000, "pixels": 2_000_000, "objects": 5_000}
HUGE = {"pixels": 16_384**2, "triangles": 50_000_000}


def measure(bench: Bench, suite: str, title: str, counts: dict[str, list[int]]) -> list[Table]:
    table = Table(title, {"of": TEXT, "count": "{:,}", "whole process, s": SECONDS, "build + render, s": SECONDS,
                          "peak MB": MEGABYTES})
    growth = Table(f"{title}: growth", {"of": TEXT, "whole process": RATIO, "build + render": RATIO, "memory": RATIO})
    for name in bench.chosen(counts):
        files = {count: SCENES[name](Assets(bench), count).save(bench, suite, f"{count}-{name}")
                 for count in counts[name]}
        timings = time_entries(bench, suite, name, {str(count): render_entry(bench, file)
                                                    for count, file in files.items()})
        for count, timing in zip(files, timings.values()):
            table.add(name, count, timing.seconds, timing.drawing, timing.megabytes)
        if len(timings) == 2:
            small, large = timings.values()
            growth.add(name, large.seconds / small.seconds, large.drawing / small.drawing,
                       large.megabytes / small.megabytes)
    return [table, growth]


def run(bench: Bench) -> list[Table]:
    return measure(bench, "scaling", "Ten times the job", {name: [count, 10 * count] for name, count in SMALL.items()})


def run_huge(bench: Bench) -> list[Table]:
    return measure(bench, "huge", "Huge jobs", {name: [count] for name, count in HUGE.items()})
