"""Has Specula and the peers that can draw a scene file draw it."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import povray
from .bench import Bench, run
from .cache import is_fresh, write_if_changed
from .pictures import psnr
from .report import DECIBELS, MEGABYTES, RATIO, SECONDS, TEXT, Table
from .timing import STATS_FILE, Entry, Timing, time_entries

SPECULA = "specula"
# The features, as the exporter names them, that each peer draws.
DRAWS = {
    "llvmpipe": {"a mirror"},
    "ospray": {"lights other than one sun", "samples other than 1 or 4"},
    "povray": {"a mirror", "several mirrors", "refraction", "lights other than one sun", "samples other than 1 or 4"},
}


def render_entry(bench: Bench, file: Path, *options: str) -> Entry:
    return Entry([bench.specula, "render", file, "-o", "picture.png", "--stats", STATS_FILE, *options])


@dataclass(frozen=True)
class Case:
    """A scene file, and how it is to be drawn."""

    suite: str
    name: str
    file: Path
    settings: tuple[str, ...] = ()
    bake: tuple[str, ...] = ()  # The options of its bake, if it is to be baked.

    def specula(self, bench: Bench, *options: str) -> Entry:
        settings = [word for setting in self.settings for word in ("--set", setting)]
        if not self.bake:
            return render_entry(bench, self.file, *settings, *options)
        return Entry([bench.specula, "bake", self.file, "-o", ".", "--stats", STATS_FILE, *self.bake, *settings,
                      *options])


def export(bench: Bench, case: Case) -> tuple[Path, dict[str, Any]]:
    """The peers' job and its folder, exported again only if something that it came from has changed."""
    folder = bench.folder("jobs", case.suite, case.name)
    exporter, job_file = bench.build / "bench_export", folder / "job.json"
    command = [str(exporter), str(case.file), str(folder), "bake" if case.bake else "render", *case.settings]
    call = write_if_changed(folder.with_name(f"{case.name}.command"), json.dumps(command))
    sources = json.loads(job_file.read_text())["sources"] if job_file.exists() else []
    if not is_fresh(job_file, [exporter, call, case.file, *sources]):
        print(f"Exporting {case.name}", file=sys.stderr)
        shutil.rmtree(folder)
        folder.mkdir()
        run(command)
    return folder, json.loads(job_file.read_text())


def peer_entry(bench: Bench, case: Case, peer: str) -> Entry | str:
    """How the peer draws the scene, or why it does not."""
    program = bench.find_peer(peer)
    if program is None:
        return "not installed"
    folder, job = export(bench, case)
    if lacks := set(job["features"]) - DRAWS[peer]:
        return "cannot draw " + ", ".join(sorted(lacks))
    return povray.entry(program, folder, job) if peer == "povray" else Entry([program, folder, "."], is_peer=True)


@dataclass(frozen=True)
class Contest:
    name: str
    timings: dict[str, Timing]
    peers: list[str]  # Those that took part.
    excuses: dict[str, str]  # Why the others did not.

    @property
    def own(self) -> Timing:
        return self.timings[SPECULA]


def hold_contest(bench: Bench, case: Case, own: dict[str, Entry], peers: list[str]) -> Contest:
    """Times Specula's entries, one of which is named SPECULA, by turns with those peers that the user has chosen."""
    answers = {peer: peer_entry(bench, case, peer) for peer in peers if peer in bench.peers}
    entries = {peer: answer for peer, answer in answers.items() if isinstance(answer, Entry)}
    timings = time_entries(bench, case.suite, case.name, own | entries)
    excuses = {peer: answer if isinstance(answer, str) else bench.too_slow
               for peer, answer in answers.items() if peer not in timings}
    return Contest(case.name, timings, [peer for peer in entries if peer in timings], excuses)


def times_table(title: str, contests: list[Contest]) -> Table:
    table = Table(title, {"scene": TEXT, "renderer": TEXT, "whole process, s": SECONDS, "build + render, s": SECONDS,
                          "peak MB": MEGABYTES, "dB against Specula": DECIBELS})
    for contest in contests:
        for name in [SPECULA, *contest.peers]:
            timing = contest.timings[name]
            likeness = None if name == SPECULA else psnr(contest.own.folder, timing.folder)
            table.add(contest.name, name, timing.seconds, timing.drawing, timing.megabytes, likeness)
        for name, excuse in contest.excuses.items():
            table.add(contest.name, f"{name}: {excuse}")
    return table


def ratios_table(title: str, contests: list[Contest]) -> Table:
    table = Table(title, {"scene": TEXT, "whole process, speed": RATIO, "fastest whole": TEXT,
                          "build + render, speed": RATIO, "fastest in those": TEXT,
                          "share of the memory": RATIO, "leanest": TEXT})
    for contest in filter(lambda each: each.peers, contests):
        peers = {name: contest.timings[name] for name in contest.peers}
        seconds, fastest = min((timing.seconds, name) for name, timing in peers.items())
        drawing, fastest_drawing = min((timing.drawing, name) for name, timing in peers.items())
        megabytes, leanest = min((timing.megabytes, name) for name, timing in peers.items())
        table.add(contest.name, seconds / contest.own.seconds, fastest, drawing / contest.own.drawing, fastest_drawing,
                  contest.own.megabytes / megabytes, leanest)
    return table
