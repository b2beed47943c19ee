"""The benchmark's own models and textures, made once and kept."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .bench import Bench
from .cache import made, write_if_changed

Floats = NDArray[np.float64]
# Maps two angles to points, and closes on itself in both. Its outside is along d/du × d/dv.
Surface = Callable[[Floats, Floats], Floats]


def points(x: Floats, y: Floats, z: Floats) -> Floats:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def turned(radius: Floats, height: Floats, angle: Floats) -> Floats:
    return points(radius * np.sin(angle), height, radius * np.cos(angle))


def pot_surface(u: Floats, v: Floats) -> Floats:
    height = np.sin(v)
    wall = 0.85 - 0.35 * np.sin(2.4 * height + 0.5) + 0.12 * np.cos(v)
    return turned(wall * (1 + 0.05 * np.sin(8 * u + 3 * height)), 0.7 * height, u)


def wreath_surface(u: Floats, v: Floats) -> Floats:
    tube = 0.3 + 0.06 * np.sin(5 * v + 9 * u) + 0.012 * np.sin(60 * u) * np.sin(24 * v)
    return turned(1 + tube * np.cos(v), tube * np.sin(v) + 0.12 * np.sin(3 * u), u)


def knot_surface(u: Floats, v: Floats) -> Floats:
    def trefoil(t: Floats) -> Floats:
        return points(np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -np.sin(3 * t))

    along = unit(trefoil(u + 1e-4) - trefoil(u - 1e-4))
    across = unit(np.cross(along, np.array([0.0, 0.0, 1.0])))
    ring = np.cos(v)[..., None] * across + np.sin(v)[..., None] * np.cross(across, along)
    return np.asarray(trefoil(u) + 0.45 * ring)


def write_rows(out: TextIO, line: str, rows: NDArray[Any]) -> None:
    """One format operation for many lines, which is several times as fast as numpy's savetxt."""
    for chunk in np.array_split(rows, len(rows) // 100_000 + 1):
        out.write(line * len(chunk) % tuple(chunk.ravel().tolist()))


def write_surface(file: Path, surface: Surface, along: int, around: int) -> None:
    u, v = (np.linspace(0, 2 * np.pi, count, endpoint=False) for count in (along, around))
    positions = surface(u[:, None], v[None, :])
    slope_u, slope_v = (np.roll(positions, -1, axis) - np.roll(positions, 1, axis) for axis in (0, 1))
    here = np.arange(1, along * around + 1, dtype=np.int32).reshape(along, around)
    next_u, next_v, next_both = np.roll(here, -1, 0), np.roll(here, -1, 1), np.roll(here, (-1, -1), (0, 1))
    triangles = np.stack([here, next_u, next_both, here, next_both, next_v], axis=-1).reshape(-1, 3)
    with file.open("w") as out:
        write_rows(out, "v %.4f %.4f %.4f\n", positions.reshape(-1, 3))
        write_rows(out, "vn %.4f %.4f %.4f\n", unit(np.cross(slope_u, slope_v)).reshape(-1, 3))
        write_rows(out, "f %d//%d %d//%d %d//%d\n", np.repeat(triangles, 2, axis=1))


def write_tree(file: Path) -> None:
    leaves = 1500
    random = np.random.default_rng(1)
    outward, side, other = (unit(random.normal(size=(leaves, 1, 3))) for _ in range(3))
    centres = outward * random.uniform(0.2, 1, size=(leaves, 1, 1)) ** (1 / 3)
    uvs = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    corners = centres + 0.25 * ((uvs[:, :1] - 0.5) * side + (uvs[:, 1:] - 0.5) * unit(np.cross(side, other)))
    with file.open("w") as out:
        out.write("mtllib tree.mtl\nusemtl leaf\ns off\n")
        write_rows(out, "vt %d %d\n", uvs)
        write_rows(out, "v %.4f %.4f %.4f\n", corners.reshape(-1, 3))
        write_rows(out, "f %d/1 %d/2 %d/3 %d/4\n", np.arange(1, 4 * leaves + 1).reshape(-1, 4))


def write_picture(file: Path, side: int, paint: Callable[[Floats, Floats], Floats]) -> None:
    steps = (np.arange(side, dtype=np.float64) + 0.5) / side
    Image.fromarray((paint(*np.meshgrid(steps, steps)).clip(0, 1) * 255).astype(np.uint8)).save(file)


def paint_leaf(x: Floats, y: Floats) -> Floats:
    inside = np.abs(x - 0.5) < np.sin(np.pi * y) * (0.3 + 0.05 * np.sin(50 * y))
    veins = 0.06 * np.sin(40 * (y + np.abs(x - 0.5)))
    return np.dstack([0.3 + veins, 0.6 + veins, 0.2 + veins, inside])


def paint_bricks(x: Floats, y: Floats) -> Floats:
    row = np.floor(y * 16)
    column = x * 8 + row / 2
    brick = (y * 16 % 1 > 0.12) & (column % 1 > 0.06)
    grit = np.random.default_rng(1).normal(0, 0.03, x.shape)
    shade = 0.85 + 0.15 * np.sin(7 * row + 13 * (np.floor(column) % 8)) + grit
    return np.where(brick[..., None], shade[..., None] * [0.72, 0.42, 0.32], 0.8)


def paint_planks(x: Floats, y: Floats) -> Floats:
    plank = np.floor(x * 8)
    grain = 0.85 + 0.1 * np.sin(5 * plank) + 0.06 * np.sin(400 * x + 4 * np.sin(2 * np.pi * y + plank))
    return np.asarray((grain * (x * 8 % 1 > 0.03))[..., None] * [0.8, 0.62, 0.42])


class Assets:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.folder = bench.folder("assets")

    def pot(self, along: int = 128) -> Path:
        """A closed, fluted pot of along² triangles."""
        return self._surface("pot", pot_surface, along, along // 2)

    def wreath(self) -> Path:
        """300,000 triangles."""
        return self._surface("wreath", wreath_surface, 750, 200)

    def knot(self, along: int = 4000, around: int = 250) -> Path:
        """A tube round a trefoil knot, of 2 × along × around triangles."""
        return self._surface("knot", knot_surface, along, around)

    def tree(self) -> Path:
        """A ball of leaves, each a quad with a cut-out texture."""
        self._picture("leaf", 256, paint_leaf)
        write_if_changed(self.folder / "tree.mtl", "newmtl leaf\nKd 1 1 1\nmap_Kd leaf.png\nmap_d leaf.png\n")
        return made(self.folder / "tree.obj", __file__, write_tree)

    def bricks(self) -> Path:
        return self._picture("bricks", 1024, paint_bricks)

    def planks(self) -> Path:
        return self._picture("planks", 1024, paint_planks)

    def _surface(self, name: str, surface: Surface, along: int, around: int) -> Path:
        file = self.folder / f"{name}-{along}x{around}.obj"
        return made(file, __file__, lambda partial: write_surface(partial, surface, along, around))

    def _picture(self, name: str, side: int, paint: Callable[[Floats, Floats], Floats]) -> Path:
        return made(self.folder / f"{name}.png", __file__, lambda partial: write_picture(partial, side, paint))
