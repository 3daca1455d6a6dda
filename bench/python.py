"""A Python call, which makes a new array, beside the bare C call into a ready one: 1080p, all cores."""

import ctypes
import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .effects import Frame, Image, image, wavy_map
from .measure import Bench, Row, existing

WIDTH, HEIGHT = 1920, 1080
SECONDS_A_ROW = 2
Call = Callable[[float], object]  # Takes the time.


class Library:
    """Arguments are made beforehand, so that ctypes adds about a microsecond to a call."""

    def __init__(self, bench: Bench) -> None:
        self.library = ctypes.CDLL(str(existing(bench.build / "src" / "libundersea.so")))
        self.context = ctypes.c_void_p()
        self.library.usea_context_create(None, ctypes.byref(self.context), None)

    def make(self, name: str) -> ctypes.c_void_p:
        made = ctypes.c_void_p()
        self.library[f"usea_{name}_create"](self.context, ctypes.byref(made), None)
        return made

    def defaults(self, name: str) -> object:
        desc = (ctypes.c_double * 64)()
        self.library.usea_params_defaults(
            ctypes.byref(ctypes.c_char.in_dll(self.library, f"usea_{name}_params")), desc
        )
        return desc

    def empty_sea(self) -> object:
        document, scene = ctypes.c_void_p(), (ctypes.c_double * 1024)()
        text = b"image: {width: %d, height: %d}" % (WIDTH, HEIGHT)
        self.library.usea_document_parse(
            self.context, text, ctypes.c_size_t(len(text)), None, ctypes.byref(document), None
        )
        self.library.usea_document_scene(document, ctypes.c_double(0), scene, None)
        return scene

    def caustics_scene(self) -> object:
        scene = (ctypes.c_double * 1024)()
        self.library.usea_caustics_scene_defaults(scene)
        return scene

    def call(self, name: str, before: list[object], last: object, timed: bool = True) -> Call:
        function = self.library[f"usea_{name}"]

        def run(moment: float) -> None:
            if function(*before, *[ctypes.c_double(moment)] * timed, last, None):
                raise RuntimeError(f"usea_{name} failed")

        return run


def compare(work: str, python: Call, c: Call) -> Row:
    """The two take turns to go first, at the same times."""
    seconds: dict[Call, list[float]] = {python: [], c: []}
    end = time.perf_counter() + SECONDS_A_ROW
    while (turn := len(seconds[c])) < 11 or time.perf_counter() < end:
        for call in (python, c) if turn % 2 else (c, python):
            start = time.perf_counter()
            call(0.37 * turn)
            seconds[call].append(time.perf_counter() - start)
    ours, peer = (statistics.median(each) for each in seconds.values())
    return Row(f"Python, {work}, 1080p", ours, "the C call", peer, at_most=1.05)


def overhead(bench: Bench) -> Iterator[Row]:
    sys.path.insert(0, str(existing(bench.build / "bindings" / "python" / "undersea").parent))
    undersea: Any = importlib.import_module("undersea")
    c = Library(bench)
    photo = np.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH, 3), np.uint8)
    shifts, target = wavy_map(WIDTH, HEIGHT), np.zeros_like(photo)
    frame = ctypes.byref(Frame(image(photo), image(target)))
    # Each other call takes a struct of pictures, of which only the first one or two are given.
    both, colour = (Image * 16)(image(photo), image(target)), (Image * 16)(image(target))
    texture = np.zeros((HEIGHT, WIDTH, 1), np.uint8)
    grey = (Image * 16)(image(texture))
    size = WIDTH, HEIGHT
    renderer = undersea.Renderer({}, size=size)

    yield compare(
        "warp",
        lambda t: undersea.warp(photo, time=t),
        c.call("warp", [c.make("effects"), c.defaults("warp")], frame),
    )
    arguments = [c.make("effects"), c.defaults("displace"), ctypes.byref(image(shifts))]
    yield compare(
        "displace", lambda t: undersea.displace(photo, shifts), c.call("displace", arguments, frame, False)
    )
    arguments = [c.make("pond"), c.defaults("ripple")]
    yield compare("ripple", lambda t: undersea.ripple(photo, time=t), c.call("ripple", arguments, frame))
    arguments = [c.make("submerger"), c.defaults("submerge"), None]
    yield compare("submerge", lambda t: undersea.submerge(photo, time=t), c.call("submerge", arguments, both))
    arguments = [c.make("caustics"), c.defaults("caustics"), c.caustics_scene()]
    yield compare(
        "caustics",
        lambda t: undersea.caustics(time=t, size=size),
        c.call("caustics_draw", arguments, grey),
    )
    arguments = [c.make("renderer"), c.empty_sea()]
    yield compare("Renderer", renderer.render, c.call("render", arguments, colour))


CASES = [overhead]
