"""Times whole processes, taking turns, so that a drift in the machine's speed falls on all of them alike."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median

from .bench import Bench, Command, run

Phases = dict[str, float]
STATS_FILE = "stats.json"


def read_stats(folder: Path, _printed: str) -> Phases:
    phases: Phases = json.loads((folder / STATS_FILE).read_text())["seconds"]
    return phases


def no_phases(_folder: Path, _printed: str) -> Phases:
    return {}


@dataclass(frozen=True)
class Entry:
    """A command to time. It runs in an empty folder, and leaves its pictures there."""

    command: Command
    read_phases: Callable[[Path, str], Phases] = read_stats
    is_peer: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    phases: Phases


@dataclass
class Timing:
    """An entry's runs, and their medians."""

    folder: Path
    runs: list[Run] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return median(each.seconds for each in self.runs)

    @property
    def megabytes(self) -> float:
        return median(each.peak_bytes for each in self.runs) / 1e6

    @property
    def drawing(self) -> float:
        return self.phase("build", "render")

    def phase(self, *names: str) -> float:
        return median(sum(each.phases[name] for name in names) for each in self.runs)


def run_once(bench: Bench, entry: Entry, folder: Path) -> Run | None:
    """None, if it is a peer that had to be stopped."""
    shutil.rmtree(folder)
    folder.mkdir()
    result = folder / "measured.json"
    launcher: Command = [bench.build / "bench_measure", result, str(bench.limit if entry.is_peer else 0)]
    printed = run([*launcher, *entry.command], folder, {**os.environ, **entry.environment})
    (folder / "printed.txt").write_text(printed)
    measured = json.loads(result.read_text())
    if measured["stopped"]:
        return None
    phases = entry.read_phases(folder, printed)
    return Run(measured["seconds"] - phases.pop("repeated", 0), measured["peak_bytes"], phases)


def time_entries(bench: Bench, suite: str, scene: str, entries: Mapping[str, Entry]) -> dict[str, Timing]:
    """A peer that had to be stopped is left out."""
    print(f"Timing {suite}: {scene}", file=sys.stderr)
    timings = {name: Timing(bench.folder(suite, scene, name)) for name in entries}
    for _ in range(bench.runs):
        for name, timing in list(timings.items()):
            entry = entries[name]
            if entry.is_peer and sum(each.seconds for each in timing.runs) > bench.patience:
                continue
            if measured := run_once(bench, entry, timing.folder):
                timing.runs.append(measured)
                bench.history.append({"suite": suite, "scene": scene, "entry": name,
                                      "command": [str(word) for word in entry.command], **asdict(measured)})
            else:
                del timings[name]
    return timings
