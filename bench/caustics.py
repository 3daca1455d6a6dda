"""A frame of the default caustic texture beside OpenCV's remap, in one process, on one thread."""

import ctypes
import itertools
from collections.abc import Iterator

import numpy as np

from .effects import INSTRUCTION_SETS, Effects, Image, Pixels, Work, image, median_seconds, remap, wavy_map
from .measure import Bench, Row, existing


def caustics(effects: Effects) -> Work:
    library, owner = effects.library, ctypes.c_void_p()
    effects.call("caustics_create", effects.context, ctypes.byref(owner))
    desc, scene = (ctypes.c_double * 64)(), (ctypes.c_double * 1024)()
    library.usea_params_defaults(ctypes.byref(ctypes.c_char.in_dll(library, "usea_caustics_params")), desc)
    library.usea_caustics_scene_defaults(scene)
    texture, times = np.zeros((512, 512, 4), np.uint8), itertools.count(1, 0.37)

    def run(source: Pixels, target: Pixels) -> None:
        targets = (Image * 3)(image(texture))
        effects.call("caustics_draw", owner, desc, scene, ctypes.c_double(next(times)), targets)

    return run


def frame(bench: Bench) -> Iterator[Row]:
    library = ctypes.CDLL(str(existing(bench.build / "src" / "libundersea.so")))
    sets = {name: Effects(library, isa) for name, isa in INSTRUCTION_SETS.items()}
    works = {
        name: caustics(effects) for name, effects in sets.items() if effects.isa == INSTRUCTION_SETS[name]
    }
    shifts = wavy_map(1920, 1080)
    seconds = median_seconds({**works, "remap": remap(shifts)}, itertools.cycle([shifts, shifts.copy()]))
    for isa in list(works)[1:] or works:
        yield Row(
            f"caustics, 512x512, {isa}", seconds[isa], "OpenCV remap, 1080p", seconds["remap"], at_most=4
        )


CASES = [frame]
