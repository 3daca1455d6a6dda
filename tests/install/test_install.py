"""What `make install` left under $PREFIX, used from outside the checkout."""

import io
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PREFIX = Path(os.environ["PREFIX"])
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def shell(tmp_path):
    def run(line, program="sh"):
        paths = {"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig"}
        env = {**os.environ, **paths, "HOME": str(tmp_path), "EXAMPLES": str(EXAMPLES)}
        result = subprocess.run(
            [program, "-c", line], cwd=tmp_path, env=env, capture_output=True, check=False
        )
        assert (result.returncode, result.stderr) == (0, b"")
        return result.stdout

    return run


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def example(shell, name):
    return shell(f'cc "$EXAMPLES/{name}.c" $(pkg-config --cflags --libs undersea) -o app && ./app')


def test_effects_example_matches_the_command(shell, tmp_path):
    y, x = np.mgrid[:180, :320]
    board = np.where((x // 20 + y // 20) % 2, 230, 30).astype(np.uint8)
    Image.fromarray(board).convert("RGB").save(tmp_path / "in.png")
    command = shell("undersea warp in.png --amplitude 6 --time 0.4 -o out.png && cat out.png")
    assert np.array_equal(pixels(example(shell, "effects")), pixels(command))


def test_render_example_matches_the_command(shell, tmp_path):
    scene = "{water: {type: II}, objects: [{shape: sphere, radius: 0.75, position: [0, 0, -3.5]}]}"
    (tmp_path / "ball.yaml").write_text(scene)
    command = shell("undersea render ball.yaml --size 320x180 --time 1.5 -q -o out.png && cat out.png")
    assert np.array_equal(pixels(example(shell, "render")), pixels(command))


def test_static_library_gives_the_effects_with_only_libm_and_threads(shell):
    build = 'cc "$EXAMPLES/effects.c" -I"$PREFIX/include" "$PREFIX/lib/libundersea.a" -lm -pthread -o app'
    assert shell(f"{build} && ./app") == example(shell, "effects")


@pytest.mark.parametrize("header", sorted(path.name for path in PREFIX.glob("include/undersea/*.h")))
def test_header_stands_alone_and_is_in_the_umbrella(shell, header):
    flags = '-I"$PREFIX/include" -std=c11 -pedantic -Wall -Wextra -fsyntax-only'
    shell(f"echo '#include <undersea/{header}>' | cc {flags} -x c -")
    assert header.encode() in shell(f"echo '#include <undersea/undersea.h>' | cc {flags} -M -x c -")


def test_shared_library_exports_what_the_headers_declare(shell):
    headers = " ".join(path.read_text() for path in PREFIX.glob("include/undersea/*.h"))
    exported = set(shell('nm -D --defined-only -j "$PREFIX/lib/libundersea.so"').decode().split())
    declared = set(re.findall(r"^USEA_API [^;(]*?(usea_\w+)\(", headers, re.MULTILINE))
    assert "usea_render" in declared
    assert sorted(declared - exported) == []
    assert sorted(exported - set(re.findall(r"\busea_\w+", headers))) == []


def test_manual_page_formats_without_warnings(shell):
    page = shell('groff -man -ww -Tascii -P-cbou "$PREFIX/share/man/man1/undersea.1"')
    assert b"--amplitude N" in page and b"--frames A:B" in page


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ren", "render"), ("warp --ampl", "--amplitude"), ("render --quality dr", "draft")],
)
def test_completions(shell, typed, offered):
    bash = f"""source "$PREFIX/share/bash-completion/completions/undersea.bash"
        COMP_WORDS=(undersea {typed}); COMP_CWORD={len(typed.split())}; _undersea; echo ${{COMPREPLY[*]}}"""
    assert shell(bash, "bash").split() == [offered.encode()]
    fish = f'source "$PREFIX/share/fish/vendor_completions.d/undersea.fish"; complete -C "undersea {typed}"'
    assert shell(fish, "fish").split()[0] == offered.encode()


def test_zsh_completion_gives_each_option_as_one_word(shell):
    zsh = """_arguments() { print -rl -- "$@" }; words=(undersea render --); CURRENT=3
        source "$PREFIX/share/zsh/site-functions/_undersea" """
    specs = shell(zsh, "zsh").decode().splitlines()
    assert "--device[what does the work (default cpu)]:value:(cpu gpu)" in specs
    assert all(re.fullmatch(r"\*?-[-\w]+\[.*\](:.*)?", spec) for spec in specs[1:])


def test_view_finds_its_window_program(shell):
    """Only that program looks for a display."""
    said = shell("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER undersea view pool 2>&1 || true")
    assert b"no display" in said


@pytest.mark.parametrize(
    ("plugin", "effect"), [("undersea", "submerge"), ("undersea_warp", "warp"), ("undersea_ripple", "ripple")]
)
def test_plugin_in_ffmpeg_matches_the_command(shell, plugin, effect):
    shell("ffmpeg -v error -f lavfi -i testsrc=100x60 -frames 1 in.png")
    ffmpeg = f'FREI0R_PATH="$PREFIX/lib/frei0r-1" ffmpeg -v error -i in.png -vf frei0r={plugin} -f rawvideo -'
    assert shell(ffmpeg) == shell(f"undersea {effect} in.png -q --frames 0:1 --format rgba -o -")
