"""The suites, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..bench import MODELS, SKIES, Bench
from ..contest import DRAWS
from ..report import Table
from . import cycles, effects, probes, race, scaling, thumbnails, variety


@dataclass(frozen=True)
class Suite:
    run: Callable[[Bench], list[Table]]
    summary: str
    peers: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    opt_in: bool = False

    def takes(self, file: Path) -> bool:
        return file.suffix.lower() in self.suffixes


SUITES = {
    "race": Suite(race.run, "simple scenes, beside llvmpipe, OSPRay and POV-Ray", (*DRAWS,), (".toml",)),
    "variety": Suite(variety.run, "other kinds of scene, beside the same peers", (*DRAWS,)),
    "scaling": Suite(scaling.run, "ten times the triangles, the pixels and the objects"),
    "effects": Suite(effects.run, "each effect, raster and traced, and POV-Ray's tracing", ("povray",)),
    "thumbnails": Suite(thumbnails.run, "bare models, beside F3D", ("f3d",), MODELS),
    "probes": Suite(probes.run, "prefiltering and converting skies, beside cmgen", ("cmgen",), SKIES),
    "huge": Suite(scaling.run_huge, "opt-in: a 16,384² picture, and 50M triangles", opt_in=True),
    "cycles": Suite(cycles.run, "opt-in: how models under a sky differ from Blender Cycles' pictures", ("cycles",),
                    MODELS + SKIES, opt_in=True),
}
