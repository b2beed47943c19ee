"""How Specula's pictures of models under an HDR sky differ from those of a path tracer, Blender's Cycles."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..assets import Assets
from ..bench import MODELS, SKIES, Bench, BenchError
from ..bench import run as run_command
from ..cache import is_fresh, write_if_changed
from ..pictures import decibels
from ..report import DECIBELS, RATIO, SHARE, TEXT, Table
from ..scene_file import SceneFile
from ..sky import made_sky

Light = NDArray[np.float32]

SIDE, SAMPLES = 320, 128
SCRIPT = Path(__file__).parents[1] / "blender_script.py"
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def read_exr(file: Path) -> Light:
    import OpenImageIO  # type: ignore[import]  # Only this suite installs it.

    return np.asarray(OpenImageIO.ImageBuf(str(file)).get_pixels(), dtype=np.float32)


def on_display(light: Light) -> Light:
    """sRGB from 0 to 1, clipped."""
    clipped = light.clip(0, 1)
    return np.where(clipped > 0.0031308, 1.055 * clipped ** (1 / 2.4) - 0.055, 12.92 * clipped)


def render_with_cycles(program: str, model: Path, sky: Path, folder: Path) -> dict[str, Any]:
    """Returns the camera that Blender chose. The renders are kept for the next run."""
    command = [program, "--background", "--factory-startup", "--python-exit-code", "2", "--python", str(SCRIPT), "--",
               *map(str, [model, sky, SIDE, SAMPLES, folder])]
    call = write_if_changed(folder / "command.json", json.dumps(command))
    if not is_fresh(folder / "camera.json", [call, SCRIPT, model, sky]):
        print(f"Rendering {model.name} with Cycles", file=sys.stderr)
        run_command(command)
    camera: dict[str, Any] = json.loads((folder / "camera.json").read_text())
    return camera


def render_with_specula(bench: Bench, scene: Path, effects: str, folder: Path) -> Light:
    file = folder / f"{effects}.exr"
    run_command([bench.specula, "render", scene, f"--effects={effects}", "-o", file])
    return read_exr(file)[..., :3]


def differences(picture: Light, reference: Light) -> list[float]:
    """The ratio of mean luminance, the mean error as a share of the mean, and the PSNR on a display."""
    return [float((picture @ LUMINANCE).mean() / (reference @ LUMINANCE).mean()),
            float(np.abs(picture - reference).mean() / reference.mean()),
            decibels(float(np.square(on_display(picture) - on_display(reference)).mean()))]


def compare(bench: Bench, program: str, name: str, model: Path, sky: Path, table: Table) -> None:
    folder = bench.folder("cycles", name)
    camera = render_with_cycles(program, model, sky, folder)
    scene = SceneFile().set("image", size=[SIDE, SIDE], samples=16, occlusion=camera.pop("radius"))
    scene.set("sky", image=sky).set("camera.main", **camera).set("object.model", file=model)
    file = scene.save(bench, "cycles", name)
    pictures = {effects: render_with_specula(bench, file, effects, folder) for effects in ("raster", "traced")}

    first, second = (read_exr(folder / f"half{seed}.exr")[..., :3] for seed in range(2))
    reference = np.mean([first, second], axis=0)
    inside = read_exr(folder / "outline.exr")[..., 3] > 0.99
    for effects, picture in pictures.items():
        table.add(name, effects, *differences(picture[inside], reference[inside]))
    # One half is as far from the mean of both as that mean is from the truth.
    table.add(name, "Cycles' own noise", *differences(first[inside], reference[inside]))
    side_by_side = on_display(np.hstack([reference, *pictures.values()]))
    Image.fromarray(np.round(side_by_side * 255).astype(np.uint8)).save(folder.with_name(f"{name}.png"))


def run(bench: Bench) -> list[Table]:
    program = bench.find_peer("cycles")
    if program is None:
        raise BenchError("Blender is not installed")
    models, skies = bench.given(MODELS), list(bench.given(SKIES).values())
    if len(skies) > 1:
        raise BenchError("give one sky")
    table = Table("Against Cycles, over the model's pixels",
                  {"model": TEXT, "effects": TEXT, "brightness": RATIO, "mean error": SHARE, "dB": DECIBELS})
    for name in bench.chosen(models or ["tree"]):
        compare(bench, program, name, models.get(name) or Assets(bench).tree(),
                skies[0] if skies else made_sky(bench), table)
    return [table]
