"""Turns a job into a POV-Ray scene and its command."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .cache import write_if_changed
from .timing import Entry, Phases

Fields = dict[str, Any]

SUN_DISTANCE = 1000
# POV-Ray fades a light by 2 / (1 + (distance / this)²), which is the inverse square where this is small.
FADE_DISTANCE = 0.01


def vector(values: Iterable[float], factor: float = 1) -> str:
    return "<" + ",".join(f"{value * factor:.7g}" for value in values) + ">"


def camera(view: Fields, aspect: float) -> str:
    """A negative `right` keeps the world right-handed."""
    zoom = 0.5 / math.tan(math.radians(view["fov"]) / 2)
    return (f"camera {{ location 0 direction z*{zoom} up y right x*{-aspect} sky {vector(view['up'])} "
            f"look_at {vector(view['forward'])} translate {vector(view['eye'])} }}")


def light(source: Fields) -> str:
    if source["directional"]:
        return (f"light_source {{ {vector(source['vector'], -SUN_DISTANCE)} rgb {vector(source['color'])} "
                "parallel point_at 0 }")
    return (f"light_source {{ {vector(source['vector'])} rgb {vector(source['color'], 0.5 / FADE_DISTANCE**2)} "
            f"fade_distance {FADE_DISTANCE} fade_power 2 }}")


def material(source: Fields) -> str:
    color = vector(source["color"])
    if source["type"] == "mirror":
        return f"texture {{ pigment {{ rgb 0 }} finish {{ ambient 0 diffuse 0 reflection rgb {color} }} }}"
    if source["type"] == "refract":
        # The filter applies on the way in and again on the way out.
        return (f"texture {{ pigment {{ rgb {vector(map(math.sqrt, source['color']))} filter 1 }} "
                f"finish {{ ambient 0 diffuse 0 }} }} interior {{ ior {source['ior']} }}")
    if source["texture"]:
        pigment = f'uv_mapping image_map {{ png "{source["texture"]}" gamma srgb interpolate 2 }}'
    else:
        pigment = f"rgb {color}"
    return f"texture {{ pigment {{ {pigment} }} finish {{ ambient 1 diffuse 1 }} }}"


def statements(job: Fields) -> Iterator[str]:
    yield "#version 3.7;"
    yield (f"global_settings {{ assumed_gamma 1 max_trace_level {job['depth'] + 1} "
           f"ambient_light rgb {vector(job['ambient'])} }}")
    yield f"background {{ rgb {vector(job['sky'])} }}"
    # A bake is an animation, whose frames come in the order of the faces' names, as the others' pictures do.
    for frame, view in enumerate(sorted(job["views"], key=lambda view: str(view["name"]))):
        yield f"#if (frame_number = {frame}) {camera(view, job['size'][0] / job['size'][1])} #end"
    yield from map(light, job["lights"])
    for index, name in enumerate(job["meshes"]):
        yield f'#declare Mesh{index} =\n#include "{name}.inc"'
    for index, source in enumerate(job["materials"]):
        yield f"#declare Material{index} = material {{ {material(source)} }}"
    for thing in job["objects"]:
        matrix = vector(value for index, value in enumerate(thing["world_from_mesh"]) if index % 4 != 3)
        yield (f"object {{ Mesh{thing['mesh']} material {{ Material{thing['material']} }} matrix {matrix} "
               f"{'' if thing['shadow'] else 'no_shadow'} }}")


def read_phases(_folder: Path, printed: str) -> Phases:
    """POV-Ray builds a mesh's tree while it parses, so some of its building is counted as loading."""
    def total(label: str) -> float:
        return sum(map(float, re.findall(rf"{label} Time:.*\(([\d.]+) seconds\)", printed)))

    return {"load": total("Parse"), "build": total("Bounding"), "render": total("Trace")}


def entry(program: str, folder: Path, job: Fields) -> Entry:
    scene = write_if_changed(folder / "scene.pov", "\n".join(statements(job)) + "\n")
    rays_a_side = round(math.sqrt(job["samples"]))
    antialiasing = ["+A0.1", f"+R{rays_a_side}", "-J"] if rays_a_side > 1 else ["-A"]
    frames = ["+KFI0", f"+KFF{len(job['views']) - 1}"] if len(job["views"]) > 1 else []
    return Entry([program, f'+I"{scene}"', f'+L"{folder}"', "+Opicture.png", "+FN", "File_Gamma=sRGB", "-D", "-V",
                  f"+W{job['size'][0]}", f"+H{job['size'][1]}", f"+WT{len(os.sched_getaffinity(0))}",
                  *antialiasing, *frames], read_phases, is_peer=True)
