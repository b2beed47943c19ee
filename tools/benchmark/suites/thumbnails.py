"""A bare model's 1024² picture, beside F3D's."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import which

from ..assets import Assets
from ..bench import MODELS, Bench, BenchError
from ..contest import SPECULA, render_entry
from ..report import MEGABYTES, RATIO, SECONDS, TEXT, Table
from ..timing import Entry, no_phases, time_entries

SIDE = 1024
OWN_MODELS = {"wreath": Assets.wreath, "tree": Assets.tree}
F3D_SETTINGS: dict[str, list[str]] = {
    "f3d-nearest": ["--fxaa", "--ssao", "--tone-mapping", "--camera-azimuth-angle=30", "--camera-elevation-angle=20"],
    "f3d-plain": [],
}


@contextmanager
def virtual_display() -> Iterator[str]:
    """An X server of our own, on a free display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{SIDE}x{SIDE}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise BenchError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def f3d_entries(model: Path, display: str) -> dict[str, Entry]:
    command = ["f3d", str(model), "--dry-run", "--output=picture.png", f"--resolution={SIDE},{SIDE}"]
    return {name: Entry(command + settings, no_phases, is_peer=True, environment={"DISPLAY": display})
            for name, settings in F3D_SETTINGS.items()}


def run(bench: Bench) -> list[Table]:
    table = Table("Thumbnails at 1024²", {"model": TEXT, "renderer": TEXT, "whole process, s": SECONDS,
                                          "peak MB": MEGABYTES, "Specula's speed": RATIO, "Specula's memory": RATIO})
    given = bench.given(MODELS)
    wanted = "f3d" in bench.peers
    with ExitStack() as servers:
        display = servers.enter_context(virtual_display()) if wanted and which("f3d") and which("Xvfb") else None
        for name in bench.chosen(given or OWN_MODELS):
            model = given.get(name) or OWN_MODELS[name](Assets(bench))
            entries = {SPECULA: render_entry(bench, model, f"--size={SIDE}x{SIDE}")}
            if display:
                entries |= f3d_entries(model, display)
            timings = time_entries(bench, "thumbnails", name, entries)
            own = timings.pop(SPECULA)
            table.add(name, SPECULA, own.seconds, own.megabytes)
            for peer, timing in timings.items():
                table.add(name, peer, timing.seconds, timing.megabytes, timing.seconds / own.seconds,
                          own.megabytes / timing.megabytes)
            for peer in F3D_SETTINGS:
                if wanted and peer not in timings:
                    table.add(name, f"{peer}: {bench.too_slow if display else 'it or Xvfb is not installed'}")
    return [table]
