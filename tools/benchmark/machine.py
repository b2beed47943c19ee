"""The hardware and the versions behind a run's figures."""

import os
import platform
import re
import shutil
from pathlib import Path

from .bench import Bench, run
from .report import TEXT, Table

PACKAGES = {"llvmpipe": "libosmesa6", "povray": "povray", "f3d": "f3d", "cmgen": "libfilament-tools",
            "cycles": "blender"}


def processor() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} threads"


def peer_version(bench: Bench, peer: str) -> str:
    program = bench.find_peer(peer)
    if program is None:
        return "not installed"
    if peer == "ospray":
        return run([program, "--version"]).strip()
    if shutil.which("dpkg-query") and program.startswith(("/usr/bin/", str(bench.build))):
        return run(["dpkg-query", "--show", "--showformat=${Version}", PACKAGES[peer]])
    return program


def describe_machine(bench: Bench) -> Table:
    table = Table("Machine", {"what": TEXT, "which": TEXT})
    table.add("processor", processor())
    table.add("memory", f"{os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE') / 2**30:.0f} GiB")
    table.add("system", platform.freedesktop_os_release()["PRETTY_NAME"])
    table.add("load at the start", f"{os.getloadavg()[0]:.1f}")
    table.add("runs", f"medians of {bench.runs}; fewer for a peer that has taken {bench.patience:g} s")
    table.add("specula", run([bench.specula, "--version"]).strip())
    for peer in bench.peers:
        table.add(peer, peer_version(bench, peer))
    return table
