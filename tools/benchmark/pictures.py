"""Measures the 8-bit pictures that the renderers leave."""

import ctypes
import ctypes.util
import math
import os
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .bench import BenchError


def read_rgb(file: Path) -> NDArray[np.uint8]:
    with Image.open(file) as picture:
        return np.asarray(picture.convert("RGB"))


def pictures_in(folder: Path) -> list[Path]:
    """A render's one picture or a bake's six, in the order of their names."""
    return sorted(folder.glob("*.png"))


def decibels(mean_square_error: float) -> float:
    """The PSNR of values whose peak is 1."""
    return -10 * math.log10(mean_square_error) if mean_square_error > 0 else math.inf


def psnr(first: Path, second: Path) -> float:
    """Over all the pictures in two folders."""
    errors = [np.mean(np.square((read_rgb(a).astype(np.float32) - read_rgb(b)) / 255), dtype=np.float64)
              for a, b in zip(pictures_in(first), pictures_in(second), strict=True)]
    return decibels(float(np.mean(errors)))


def stock_png_bytes(file: Path) -> int:
    """The size of the same pixels as the system's unchanged stb_image_write packs them."""
    pixels = read_rgb(file)
    height, width, channels = pixels.shape
    stb = ctypes.CDLL(ctypes.util.find_library("stb"))
    with tempfile.NamedTemporaryFile() as packed:
        if not stb.stbi_write_png(os.fsencode(packed.name), width, height, channels, pixels.tobytes(), 0):
            raise BenchError(f"stb could not write {packed.name}")
        return os.path.getsize(packed.name)


def size_against_stock(folder: Path) -> float:
    files = pictures_in(folder)
    return sum(file.stat().st_size for file in files) / sum(map(stock_png_bytes, files))
