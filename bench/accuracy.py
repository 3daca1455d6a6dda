"""What each quality gives up against the reference engine, and what it takes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .measure import Bench, Row, frame_time, run

QUALITIES = ("draft", "good", "best")
WIDTH, HEIGHT, BLOCK = 160, 90, 10
BALL = "{shape: sphere, position: [0, -1, -3.5], radius: 0.7}"
RAFT = "{shape: box, position: [2, 0, -1], size: [2, 2, 0.2]}"
SCENES: dict[str, list[str]] = {
    "a breeze": [],
    "a fresh wind, type II": ["surface.wind.speed=10", "water.type=II"],
    "ripples, a low sun": ["surface.wind={speed: 6, shortest: 0.05}", "sun.elevation=20"],
    "looking up, type 3C": ["camera.look_at=[1, -3, -1]", "water.type=3C"],
}
GALLERY = ("reef", "sunbeams", "pool", "harbour", "wreck", "hall")


def block_radiance(bench: Bench, scene: list[object], quality: str) -> NDArray[np.float32]:
    size, out = f"{WIDTH}x{HEIGHT}", bench.scratch / "{layer}.npy"
    options = ["--size", size, "--quality", quality, "--layers", "radiance", "-o", out]
    run([bench.undersea, "render", *scene, *options])
    radiance = np.load(bench.scratch / "radiance.npy")
    return np.asarray(radiance.reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK, 3).mean((1, 3)))


def error_rows(bench: Bench, name: str, scene: list[object]) -> Iterator[Row]:
    """The summed difference over the summed light, in the worst colour that has a twentieth of the most."""
    truth = block_radiance(bench, scene, "reference")
    light = truth.sum((0, 1))
    for quality in QUALITIES:
        errors = np.abs(block_radiance(bench, scene, quality) - truth).sum((0, 1)) / (light + 1e-30)
        worst = float(errors[light > 0.05 * light.max()].max())
        yield Row(f"{name}, {quality}: error", 100 * worst, "the aim", 10, "%")


def wind_seas(bench: Bench) -> Iterator[Row]:
    sea = bench.scratch / "sea.yaml"
    sea.write_text(f"objects: [{BALL}, {RAFT}]")
    for name, settings in SCENES.items():
        yield from error_rows(bench, name, [sea, *(f"--set={setting}" for setting in settings)])


def gallery_errors(bench: Bench) -> Iterator[Row]:
    for name in GALLERY:
        yield from error_rows(bench, name, [name])


def gallery_times(bench: Bench) -> Iterator[Row]:
    for name in GALLERY:
        render = [bench.undersea, "render", name, "--size", "1280x720", "--quality"]
        times = {quality: frame_time([*render, quality], frames=2, repeats=1) for quality in QUALITIES}
        for quality in ("draft", "best"):
            yield Row(f"{name}, 720p, {quality}", times[quality], "good", times["good"])


CASES = [wind_seas, gallery_errors, gallery_times]
