"""Prefiltering and converting HDR skies, beside Filament's cmgen."""

import json
from pathlib import Path

from ..bench import SKIES, Bench
from ..bench import run as run_command
from ..contest import SPECULA
from ..report import MEGABYTES, RATIO, SECONDS, TEXT, Table
from ..sky import made_sky
from ..timing import Entry, Timing, no_phases, time_entries

# The options of each task for Specula, and for cmgen, whose default size is 256.
TASKS = {
    "prefilter-256": (["--prefilter", "--size=256"], ["--ibl-ld=."]),
    "faces-512": (["--size=512"], ["--extract=.", "--size=512"]),
}


def time_task(bench: Bench, name: str, sky: Path, task: str) -> dict[str, Timing]:
    own_options, peer_options = TASKS[task]
    entries = {SPECULA: Entry([bench.specula, "bake", sky, "-o", ".", "--format=hdr", *own_options], no_phases)}
    if "cmgen" in bench.peers and (program := bench.find_peer("cmgen")):
        entries["cmgen"] = Entry([program, "--quiet", "--format=hdr", *peer_options, sky], no_phases, is_peer=True)
    return time_entries(bench, "probes", f"{name}-{task}", entries)


def run(bench: Bench) -> list[Table]:
    times = Table("Probes from a panorama", {
        "sky": TEXT, "task": TEXT, "Specula, s": SECONDS, "Specula, MB": MEGABYTES, "cmgen, s": SECONDS,
        "cmgen, MB": MEGABYTES, "Specula's speed": RATIO})
    errors = Table("Specula's prefilter against a brute-force integral", {
        "sky": TEXT, "level": "{:d}", "roughness": "{:.2f}", "mean relative error": "{:.2%}", "largest": "{:.2%}"})
    given = bench.given(SKIES)
    for name in bench.chosen(given or ["sun"]):
        sky = given.get(name) or made_sky(bench)
        for task in TASKS:
            timings = time_task(bench, name, sky, task)
            own, peer = timings[SPECULA], timings.get("cmgen")
            if peer:
                times.add(name, task, own.seconds, own.megabytes, peer.seconds, peer.megabytes,
                          peer.seconds / own.seconds)
            else:
                excuse = bench.too_slow if bench.find_peer("cmgen") else "not installed"
                times.add(name, task, own.seconds, own.megabytes, excuse if "cmgen" in bench.peers else None)
            if task == "prefilter-256":
                for level in json.loads(run_command([bench.build / "prefilter_error", sky, own.folder]))["levels"]:
                    errors.add(name, level["level"], level["roughness"], level["mean_relative_error"],
                               level["largest_relative_error"])
    return [times, errors]
