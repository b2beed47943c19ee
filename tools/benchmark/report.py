"""The results, as Markdown and as JSON."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Cell = str | float | None

TEXT, SECONDS, MEGABYTES, RATIO, DECIBELS, SHARE = "{}", "{:.3f}", "{:.0f}", "{:.2f}×", "{:.1f}", "{:.1%}"


@dataclass
class Table:
    title: str
    columns: dict[str, str]  # Each heading, with the format of its numbers.
    rows: list[list[Cell]] = field(default_factory=list)

    def add(self, *cells: Cell) -> None:
        """The row is left empty past the last cell."""
        self.rows.append([*cells, *[None] * (len(self.columns) - len(cells))])

    def markdown(self) -> str:
        formats = list(self.columns.values())
        rule = ["---" if style == TEXT else "---:" for style in formats]
        rows = [[shown(cell, style) for cell, style in zip(row, formats, strict=True)] for row in self.rows]
        lines = ["| " + " | ".join(cells) + " |" for cells in [list(self.columns), rule, *rows]]
        return "\n".join([f"### {self.title}", "", *lines, "", ""])

    def records(self) -> list[dict[str, Cell]]:
        """JSON has no infinity, which is the PSNR of equal pictures."""
        return [{heading: "inf" if cell == math.inf else cell for heading, cell in zip(self.columns, row)}
                for row in self.rows]


def shown(cell: Cell, style: str) -> str:
    if cell is None:
        return ""
    return re.sub(r"([\\|<*`\[])", r"\\\1", cell) if isinstance(cell, str) else style.format(cell)


class Report:
    """Prints each suite's tables as they come, and keeps SUITE.md and SUITE.json beside the pictures."""

    def __init__(self, folder: Path, machine: Table) -> None:
        self.folder = folder
        self.machine = machine
        self.suites: list[str] = []
        print(machine.markdown(), end="", flush=True)

    def add(self, suite: str, tables: Sequence[Table], history: Sequence[Mapping[str, object]]) -> None:
        self.suites.append(suite)
        text = "".join(table.markdown() for table in tables)
        print(text, end="", flush=True)
        (self.folder / f"{suite}.md").write_text(self.machine.markdown() + text)
        results = {"tables": {table.title: table.records() for table in [self.machine, *tables]},
                   "runs": [run for run in history if run["suite"] == suite]}
        (self.folder / f"{suite}.json").write_text(json.dumps(results, indent=1) + "\n")
