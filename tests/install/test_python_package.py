"""pip builds the package from a git URL, once; that and its wheel each work outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
COMMAND = Path(os.environ["PREFIX"]) / "bin" / "undersea"
JOB = """
import numpy, sys, undersea
assert undersea.__file__.startswith(sys.prefix)
numpy.save("made.npy", undersea.submerge(undersea.render("pool", size=(96, 54), quality="draft")))
"""


def run(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder, *words):
    """Into a new environment, with the system's NumPy, pip and build backend. Gives its interpreter."""
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", "--no-index", "--no-build-isolation", *words)
    return folder / "bin" / "python"


def commit_working_tree(folder):
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *words)
    return run(*git, "rev-parse", "HEAD").strip()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """pip keeps the wheel of a URL that names a commit."""
    folder = tmp_path_factory.mktemp("pip")
    commit = commit_working_tree(folder / "source")
    python = install(folder / "env", "--cache-dir", folder / "cache", f"git+file://{folder}/source@{commit}")
    shutil.rmtree(folder / "source")
    (wheel,) = (folder / "cache").rglob("*.whl")
    return python, wheel


@pytest.mark.parametrize("origin", ["git", "wheel"])
def test_main_job_matches_the_command(built, tmp_path, origin):
    python, wheel = built
    run(python if origin == "git" else install(tmp_path / "env", wheel), "-I", "-c", JOB, cwd=tmp_path)
    for line in ("render pool --size 96x54 --quality draft -o pool.png", "submerge pool.png -o under.png"):
        run(COMMAND, *line.split(), "--quiet", cwd=tmp_path)
    assert np.array_equal(np.load(tmp_path / "made.npy"), Image.open(tmp_path / "under.png"))


def test_wheel_holds_the_whole_package_and_nothing_else(built):
    names = {name for name in zipfile.ZipFile(built[1]).namelist() if ".dist-info/" not in name}
    source = ROOT / "bindings" / "python"
    wanted = {str(path.relative_to(source)) for path in source.glob("undersea/*.*")}
    (extension,) = names - wanted
    assert wanted <= names and extension.startswith("undersea/_core.")


def test_types_reach_a_user(built, tmp_path):
    lines = [
        "import undersea",
        "undersea.render().shape",
        "undersea.render(layers='id')['id']",
        "undersea.warp()",
    ]
    words = [sys.executable, "-m", "mypy", "--python-executable", built[0], "-c", "\n".join(lines)]
    said = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert ":4: error: Missing positional argument" in said and "Found 1 error" in said
