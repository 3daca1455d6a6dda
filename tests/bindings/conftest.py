"""The Python package, the plugins and the command, all from $BUILD; the default is build/."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build")).resolve()
os.environ["PYTHONPATH"] = str(BUILD / "bindings" / "python")
os.environ["FREI0R_PATH"] = str(BUILD / "frei0r")
sys.path.insert(0, os.environ["PYTHONPATH"])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs a command line, in which keywords are the pictures to write first. Gives the output's pixels."""

    def run(line, output="out.png", **pictures):
        for name, picture in pictures.items():
            Image.fromarray(picture).save(f"{name}.png")
        words = [BUILD / "undersea", *shlex.split(line), "--quiet", "-o", output]
        printed = subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout
        if output == "-":
            return np.frombuffer(printed, np.uint8)
        if "{" in output:
            return None
        return np.load(output) if output.endswith(".npy") else np.asarray(Image.open(output))

    return run


@pytest.fixture
def make_photo():
    """Coloured squares on ramps, so that any shift or shear shows."""

    def make(width=96, height=64):
        y, x = np.mgrid[:height, :width]
        planes = 255 * x // width, 255 * y // height, 40 + 170 * ((x // 7 + y // 7) % 2)
        return np.dstack(planes).astype(np.uint8)

    return make


@pytest.fixture
def photo(make_photo):
    return make_photo()


@pytest.fixture
def depth():
    """Metres, for `photo`: a ground that recedes, with a box on it."""
    metres = np.linspace(7, 2, 64, dtype=np.float32)[:, None].repeat(96, 1)
    metres[20:44, 30:60] = 2.5
    return metres


@pytest.fixture
def model():
    Path("tent.obj").write_text("v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 1.5 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n")
    return "tent.obj"
