"""The commands in docs/effects.md work, and make the pictures that the page shows."""

import re
import shlex
import subprocess
from pathlib import Path

from PIL import Image

PAGE = Path(__file__).parents[2] / "docs" / "effects.md"


def test_commands_make_the_pictures(undersea):
    for name in ("coffee.png", "pool.png", "disc.png"):
        Image.radial_gradient("L").save(name)
    text = PAGE.read_text()
    for line in re.findall(r"^undersea (.*)$", text, re.MULTILINE):
        subprocess.run([*undersea.words(), *shlex.split(line)], check=True)
    assert {path.name for path in Path().glob("*.jpg")} == set(re.findall(r"images/([\w-]+\.jpg)", text))
