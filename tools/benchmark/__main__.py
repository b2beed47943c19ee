"""The command line of tools/bench."""

import argparse
import sys
from pathlib import Path

from .bench import Bench, BenchError
from .machine import describe_machine
from .report import Report
from .suites import SUITES

PEERS = sorted({peer for suite in SUITES.values() for peer in suite.peers})


def make_parser() -> argparse.ArgumentParser:
    suites = "\n".join(f"  {name:12}{suite.summary}" for name, suite in SUITES.items())
    parser = argparse.ArgumentParser(
        prog="tools/bench", formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Times Specula beside its peers, and prints Markdown tables.",
        epilog=f"suites:\n{suites}\n\nWith none named, it runs those that take the given files, or else all of them.\n"
               "Those marked 'opt-in' run only when named.")
    parser.add_argument("words", nargs="*", metavar="SUITE|FILE",
                        help="suites to run, and scenes, models or skies to use in place of their own")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="runs of each command (3)")
    parser.add_argument("--patience", type=float, default=5, metavar="SECONDS",
                        help="a peer that has taken this long on a scene is not run on it again (5)")
    parser.add_argument("--limit", type=int, default=30, metavar="SECONDS",
                        help="a peer's run is stopped after this long, or with 0 never (30)")
    parser.add_argument("--scene", action="append", metavar="NAME", help="only this scene; repeatable, * matches any")
    parser.add_argument("--peer", action="append", choices=[*PEERS, "none"], help="only this peer; repeatable")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build", metavar="DIR",
                        help="where the programs are; the work goes in DIR/bench (build)")
    parser.add_argument("--list-peers", action="store_true", help=argparse.SUPPRESS)
    return parser


def choose_suites(words: list[str]) -> tuple[list[str], list[Path]]:
    """Sorts the words into suites and files."""
    files = [Path(word).absolute() for word in words if word not in SUITES]
    names = [word for word in dict.fromkeys(words) if word in SUITES] or [
        name for name, suite in SUITES.items() if not suite.opt_in and (not files or any(map(suite.takes, files)))]
    for file in files:
        if not file.is_file():
            raise BenchError(f"{file.name} is neither a file nor one of the suites: {', '.join(SUITES)}")
        if not any(SUITES[name].takes(file) for name in names):
            raise BenchError(f"none of the chosen suites takes {file}")
    return names, files


def run_suites(bench: Bench, names: list[str]) -> bool:
    """One suite's failure does not stop the rest. Returns whether all of them ran."""
    report = Report(bench.work, describe_machine(bench))
    all_ran = True
    for name in names:
        try:
            tables = [table for table in SUITES[name].run(bench) if table.rows]
        except BenchError as error:
            print(f"{name}: {error}", file=sys.stderr)
            all_ran = False
        else:
            if tables:
                report.add(name, tables, bench.history)
    if all_ran and not report.suites:
        raise BenchError(f"no scene matches {' or '.join(bench.scene_patterns)}")
    print(f"The results and the pictures are in {bench.work}", file=sys.stderr)
    return all_ran


def main() -> int:
    options = make_parser().parse_intermixed_args()
    if options.runs < 1 or options.patience < 0 or options.limit < 0:
        raise BenchError("--runs must be at least 1, and --patience and --limit at least 0")
    names, files = choose_suites(options.words)
    peers = [peer for peer in options.peer or PEERS if any(peer in SUITES[name].peers for name in names)]
    if options.list_peers:
        print(*peers)
        return 0
    bench = Bench(options.build.resolve(), options.runs, options.patience, options.limit, options.scene or ["*"],
                  peers, files)
    return 0 if run_suites(bench, names) else 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
