"""Keeps made files between runs."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path


def is_fresh(file: Path, sources: Iterable[str | Path]) -> bool:
    """Whether the file is there, and newer than all those of its sources that are."""
    times = (Path(source).stat().st_mtime for source in sources if Path(source).exists())
    return file.exists() and all(time <= file.stat().st_mtime for time in times)


def made(file: Path, recipe: str, write: Callable[[Path], object]) -> Path:
    """The file, written again only if the source file `recipe` has changed. An interrupted write leaves none."""
    if not is_fresh(file, [recipe]):
        print(f"Making {file.name}", file=sys.stderr)
        partial = file.with_name(f"partial-{file.name}")
        write(partial)
        partial.replace(file)
    return file


def write_if_changed(file: Path, text: str) -> Path:
    if not file.exists() or file.read_text() != text:
        file.write_text(text)
    return file
