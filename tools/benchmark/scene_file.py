"""Writes scene files."""

import json
from collections.abc import Sequence
from pathlib import Path

from .bench import Bench
from .cache import write_if_changed

Vector = Sequence[float]


def toml_value(value: object) -> str:
    """JSON spells numbers, booleans, strings and lists as TOML does."""
    return json.dumps(value, default=str, ensure_ascii=False)


class SceneFile:
    def __init__(self) -> None:
        self.tables: dict[str, dict[str, object]] = {}

    def set(self, table: str, **keys: object) -> "SceneFile":
        self.tables.setdefault(table, {}).update(keys)
        return self

    def place(self, thing: str | Path, material: str | None, position: Vector, scale: float | Vector,
              **keys: object) -> "SceneFile":
        """Adds a shape by its name, or a model file fitted to stand on `position`."""
        name = f"object.thing{len(self.tables)}"
        if material is not None:
            self.set(name, material=material)
        if isinstance(thing, Path):
            self.set(name, file=thing, fit=1)
        else:
            self.set(name, shape=thing)
        return self.set(name, position=position, scale=scale, **keys)

    def save(self, bench: Bench, suite: str, name: str) -> Path:
        text = "\n".join(f"[{table}]\n" + "".join(f"{key} = {toml_value(value)}\n" for key, value in keys.items())
                         for table, keys in self.tables.items())
        return write_if_changed(bench.folder("scenes", suite) / f"{name}.toml", text)
