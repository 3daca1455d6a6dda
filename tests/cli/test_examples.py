"""The calls that the manual and --help show, run by a shell. Renders are made small."""

import re
import shlex
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def run_lines(undersea, text):
    lines = re.findall(r"^ *(undersea (?:render|scenes) (?!\[).*)$", text, re.MULTILINE)
    assert lines
    for line in lines:
        small = " --size 32x18 --quality draft" if line.startswith("undersea render") else ""
        before = undersea.files()
        call = shlex.join(undersea.words()) + line.removeprefix("undersea") + small
        subprocess.run(["sh", "-c", call], check=True)
        assert undersea.files() != before, line


def test_command_page(undersea):
    run_lines(undersea, (DOCS / "command.md").read_text())


def test_help(undersea):
    for command in ("render", "scenes"):
        run_lines(undersea, undersea(command, "--help").stdout.decode().split("Examples:")[1])
