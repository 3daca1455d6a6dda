"""docs/scenes.md and docs/gallery.md: their tables are current, and their commands work."""

import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n([^`]*)```", (DOCS / page).read_text())


def run_small(undersea, commands):
    small = re.sub(r" --size \S+", "", commands).replace(" -o ", " --size 48x27 --quality draft -o ")
    small = small.replace("undersea ", shlex.join(undersea.words()) + " ").replace(".mp4", ".mp4 --fps 2")
    subprocess.run(["sh", "-ec", small], check=True)


@pytest.mark.parametrize(("page", "command"), [("scenes.md", "keys"), ("gallery.md", "models")])
def test_table_is_current(undersea, page, command):
    table = f"<!-- undersea {command} -->\n{undersea(command).stdout.decode()}<!-- end -->"
    assert table in (DOCS / page).read_text(), "run scripts/remake_docs.py"


def test_the_table_has_each_key_with_its_default(undersea):
    Path("empty.yaml").write_text("{objects: [{}], lamps: [{}], surface: {wind: {}, waves: [{}]}}")
    scene = yaml.safe_load(undersea("render", "empty.yaml", "--print-scene").stdout)
    listed = dict(re.findall(r"^\| `(\S+)` \| `(.*?)`", undersea("keys").stdout.decode(), re.MULTILINE))

    def leaves(key, value):
        if isinstance(value, dict):
            return [leaf for name, inner in value.items() for leaf in leaves([*key, name], inner)]
        if isinstance(value, list) and isinstance(value[0], dict):
            return leaves([*key, "N"], value[0])
        return [(".".join(key), value)]

    assert scene.pop("version") == 1
    for key, value in leaves([], scene):
        assert yaml.safe_load(listed[key]) == value


def test_scenes_page(undersea):
    text = blocks("scenes.md", "yaml")[0]
    Path("mine.yaml").write_text(text)
    for commands in blocks("scenes.md", "sh"):
        run_small(undersea, commands)
    assert set(undersea.files()) == {"mine.yaml", "mine.png", "murky.png", "wreck.png", "turntable.mp4"}
    Path("mine.yaml").write_text(text.replace("position", "postion"))
    assert undersea.fails("render", "mine.yaml", "-o", "a.png") == blocks("scenes.md", "text")[0]


def test_gallery_page(undersea):
    for commands in blocks("gallery.md", "sh"):
        run_small(undersea, commands)
    names = [line.split()[0] for line in undersea("scenes").stdout.decode().splitlines()]
    for name in names:
        assert np.asarray(Image.open(f"{name}.png").convert("L")).std() > 10, name
    assert len(set(undersea.files().values())) == len(names) + 10
