"""What every suite is given: the user's choices, the programs, and a place to work."""

import shlex
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

Command = Sequence[str | Path]

PEER_PROGRAMS = {"llvmpipe": "bench_llvmpipe", "ospray": "bench_ospray", "povray": "povray", "f3d": "f3d",
                 "cmgen": "cmgen", "cycles": "blender"}
MODELS = (".obj", ".gltf", ".glb")
SKIES = (".hdr", ".exr")


class BenchError(Exception):
    """Its text is the whole message for the user."""


@dataclass
class Bench:
    build: Path
    runs: int
    patience: float
    limit: int
    scene_patterns: list[str]
    peers: list[str]
    files: list[Path]
    history: list[Mapping[str, object]] = field(default_factory=list)  # Every timed run.

    @property
    def work(self) -> Path:
        return self.folder()

    @property
    def specula(self) -> Path:
        return self.build / "specula"

    @property
    def too_slow(self) -> str:
        """What the tables say of a peer that reached the limit."""
        return f"stopped after {self.limit} s"

    def folder(self, *names: str) -> Path:
        folder = self.build.joinpath("bench", *names)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def find_peer(self, peer: str) -> str | None:
        """The peer's program, if it is installed."""
        return shutil.which(PEER_PROGRAMS[peer], path=self.build) or shutil.which(PEER_PROGRAMS[peer])

    def chosen(self, scenes: Iterable[str]) -> list[str]:
        return [name for name in scenes if any(fnmatchcase(name, pattern) for pattern in self.scene_patterns)]

    def given(self, suffixes: Sequence[str]) -> dict[str, Path]:
        """The user's files of these kinds, each under a name of its own."""
        named: dict[str, Path] = {}
        for file in self.files:
            if file.suffix.lower() in suffixes:
                name = file.stem
                while name in named:
                    name += "+"
                named[name] = file
        return named


def run(command: Command, folder: Path | None = None, environment: Mapping[str, str] | None = None) -> str:
    """Runs a command to its end, and returns all that it printed."""
    try:
        done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, errors="replace")
    except OSError as error:
        raise BenchError(str(error)) from error
    if done.returncode != 0:
        raise BenchError(f"status {done.returncode} from {shlex.join(map(str, command))}\n{done.stdout[-2000:]}")
    return done.stdout
