#!/usr/bin/python3
"""Remakes the parts of the manual that the command makes: its tables, and the gallery's pictures."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
TABLE = re.compile(r"(<!-- undersea (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
FIGURE = re.compile(r"^!\[.*\]\((images/.*)\)\n\n```sh\n([^`]*)```", re.MULTILINE)
COLUMNS = 5


def with_current_tables(page: str, program: Path) -> str:
    return TABLE.sub(lambda m: m[1] + subprocess.check_output([program, m[2]], text=True) + m[3], page)


def labelled_sheet(paths: list[Path]) -> Image.Image:
    tiles = [Image.open(path) for path in paths]
    width, height = tiles[0].size
    sheet = Image.new("RGB", (COLUMNS * width, -(-len(tiles) // COLUMNS) * height))
    for index, (path, tile) in enumerate(zip(paths, tiles, strict=True)):
        label = Image.new("RGB", (6 * len(path.stem) + 6, 13))
        ImageDraw.Draw(label).text((3, 1), path.stem)
        tile.paste(label.resize((2 * label.width, 2 * label.height)))
        sheet.paste(tile, (index % COLUMNS * width, index // COLUMNS * height))
    return sheet


def picture_of(commands: str, program: Path) -> Image.Image:
    """What a shell's commands draw. Several pictures are laid out in the order of their making."""
    with tempfile.TemporaryDirectory() as folder:
        search_path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(
            ["sh", "-ec", commands], cwd=folder, env={**os.environ, "PATH": search_path}, check=True
        )
        paths = sorted(Path(folder).iterdir(), key=lambda path: path.stat().st_mtime_ns)
        return labelled_sheet(paths) if len(paths) > 1 else Image.open(paths[0]).convert("RGB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder that holds undersea")
    parser.add_argument("--pictures", action="store_true", help="remake the pictures as well as the tables")
    args = parser.parse_args()
    program = args.build.resolve() / "undersea"
    for page in DOCS.glob("*.md"):
        page.write_text(with_current_tables(page.read_text(encoding="utf-8"), program), encoding="utf-8")
    if args.pictures:
        for name, commands in FIGURE.findall((DOCS / "gallery.md").read_text(encoding="utf-8")):
            picture_of(commands, program).save(DOCS / name, quality=82, optimize=True)


if __name__ == "__main__":
    main()
