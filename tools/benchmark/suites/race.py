"""Specula beside llvmpipe, OSPRay and POV-Ray, on scenes that are simple enough for all of them."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import scenes
from ..assets import Assets
from ..bench import Bench, BenchError
from ..contest import DRAWS, SPECULA, Case, Contest, hold_contest, ratios_table, times_table
from ..pictures import psnr, size_against_stock
from ..report import DECIBELS, RATIO, SECONDS, SHARE, TEXT, Table
from ..scene_file import SceneFile, toml_value
from ..timing import run_once

OWN_SCENES: dict[str, Callable[[Assets], SceneFile]] = {
    "thumbnail": scenes.thumbnail,
    "dense": scenes.dense_model,
    "mirror": scenes.mirror_wall,
    "bake": scenes.colonnade,
    "crowd": lambda assets: scenes.grid(assets.pot(), 400),
    "knot": lambda assets: scenes.knot_on_floor(assets.knot()),
}
PHASES = ("load", "build", "render", "write")


def bake_options(tables: dict[str, Any]) -> tuple[str, ...]:
    """A scene whose one camera is square and sees 90° stands for a bake at that camera."""
    cameras = list(tables.get("camera", {}).values())
    size = tables.get("image", {}).get("size", [])
    if len(cameras) != 1 or cameras[0].get("fov") != 90 or "position" not in cameras[0] or len(set(size)) != 1:
        return ()
    return "--at=" + ",".join(map(str, cameras[0]["position"])), f"--size={size[0]}"


def knot_settings(bench: Bench, file: Path, tables: dict[str, Any]) -> tuple[str, ...]:
    """The knot is too large to keep with a scene, so the benchmark's own stands in for a missing knot.obj."""
    return tuple(f"object.{name}.file={toml_value(Assets(bench).knot())}"
                 for name, keys in tables.get("object", {}).items()
                 if keys.get("file") == "knot.obj" and not file.with_name("knot.obj").exists())


def make_case(bench: Bench, name: str, file: Path) -> Case:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        return Case("race", name, file, knot_settings(bench, file, tables), bake_options(tables))
    except (ValueError, TypeError, AttributeError) as error:
        raise BenchError(f"{file} is not a scene: {error}") from error


def threads_row(contest: Contest) -> list[float]:
    """By Amdahl's law, two threads take s + (1 - s) / 2 of one thread's time, where s is the serial share."""
    one, two = contest.timings["one-thread"], contest.timings["two-threads"]
    return [one.seconds, two.seconds, one.seconds / two.seconds, 2 * two.seconds / one.seconds - 1,
            one.drawing / two.drawing, 2 * two.drawing / one.drawing - 1]


def run(bench: Bench) -> list[Table]:
    given = bench.given([".toml"])
    quality = Table("Race: Specula's picture", {"scene": TEXT, "dB against shade_every_sample": DECIBELS,
                                                "PNG size against stock stb's": RATIO})
    threads = Table("Race: Specula on one thread and on two", {
        "scene": TEXT, "one, s": SECONDS, "two, s": SECONDS, "speed-up": RATIO, "serial share": SHARE,
        "speed-up of build + render": RATIO, "serial share of those": SHARE})
    phases = Table("Race: where Specula's time goes",
                   {"scene": TEXT, **{f"{phase}, s": SECONDS for phase in [*PHASES, "start and exit"]}})
    contests = []
    for name in bench.chosen(given or OWN_SCENES):
        case = make_case(bench, name, given.get(name) or OWN_SCENES[name](Assets(bench)).save(bench, "race", name))
        # This comes first to bring the files into the page cache.
        reference = bench.folder("race", name, "every-sample")
        run_once(bench, case.specula(bench, "--set", "image.shade_every_sample=true"), reference)
        own = {SPECULA: case.specula(bench), "one-thread": case.specula(bench, "--threads=1"),
               "two-threads": case.specula(bench, "--threads=2")}
        contest = hold_contest(bench, case, own, list(DRAWS))
        contests.append(contest)
        quality.add(name, psnr(contest.own.folder, reference), size_against_stock(contest.own.folder))
        threads.add(name, *threads_row(contest))
        phases.add(name, *map(contest.own.phase, PHASES), contest.own.seconds - contest.own.phase(*PHASES))
    return [ratios_table("Race: Specula against the best peer", contests), times_table("Race: all renderers", contests),
            quality, threads, phases]
