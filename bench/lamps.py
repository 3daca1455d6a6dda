"""Frames lit by lamps beside the same frame lit by the sun."""

import json
from collections.abc import Iterator

from .measure import Bench, Row, frame_time
from .render import bunny_scene

FRAMES = 10
BAR_METRES = 1.2


def lamps_on_a_bar(count: int) -> list[str]:
    bar = [{"position": [BAR_METRES * (i / (count - 1) - 0.5), 0, 0.3]} for i in range(count)]
    return ["--set", f"lamps={json.dumps(bar)}"]


def lamps(bench: Bench) -> Iterator[Row]:
    render = [bench.undersea, "render", bunny_scene(bench)]
    night = ["--set", "sun.irradiance=0"]
    sunlit = frame_time(render, FRAMES, 1)
    for label, options, target in (
        ("two lamps", [*night, *lamps_on_a_bar(2)], 2),
        ("two lamps and snow", [*night, *lamps_on_a_bar(2), "--set", "particles.density=100"], 2),
        ("two lamps and the sun", lamps_on_a_bar(2), 2),
        ("eight lamps", [*night, *lamps_on_a_bar(8)], None),
    ):
        ours = frame_time([*render, *options], FRAMES, 1)
        yield Row(f"bunny, 1080p: {label}", ours, "the sun alone", sunlit, at_most=target)


CASES = [lamps]
