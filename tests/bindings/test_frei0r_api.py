"""The plugins as any host calls them."""

import _ctypes
import ctypes as c
import os
import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal as same

FOLDER = Path(os.environ["FREI0R_PATH"])
PAGE = Path(__file__).parents[2] / "docs" / "frei0r.md"
PLUGINS = ["undersea", "undersea_warp", "undersea_ripple"]
BOOL, DOUBLE, STRING = 0, 1, 4


class PluginInfo(c.Structure):
    _fields_ = (("names", c.c_char_p * 2), ("kinds", c.c_int * 5), ("count", c.c_int), ("about", c.c_char_p))


class ParamInfo(c.Structure):
    _fields_ = (("name", c.c_char_p), ("type", c.c_int), ("explanation", c.c_char_p))


class Instance:
    def __init__(self, name, photo, **controls):
        self.library = library = c.CDLL(FOLDER / f"{name}.so")
        self.source = np.dstack([photo, np.full(photo.shape[:2], 255, np.uint8)])
        library.f0r_init()
        library.f0r_get_plugin_info(c.byref(info := PluginInfo()))
        self.controls = {}
        for index in range(info.count):
            library.f0r_get_param_info(c.byref(param := ParamInfo()), index)
            self.controls[param.name.decode()] = index, param.type, param.explanation.decode()
        library.f0r_construct.restype = c.c_void_p
        self.handle = c.c_void_p(library.f0r_construct(photo.shape[1], photo.shape[0]))
        for control, value in controls.items():
            self[control] = value

    def __setitem__(self, name, value):
        cell = c.c_char_p(value.encode()) if isinstance(value, str) else c.c_double(value)
        self.library.f0r_set_param_value(self.handle, c.byref(cell), self.controls[name][0])

    def __getitem__(self, name):
        index, kind, _ = self.controls[name]
        cell = c.c_char_p() if kind == STRING else c.c_double()
        self.library.f0r_get_param_value(self.handle, c.byref(cell), index)
        return cell.value.decode() if kind == STRING else cell.value

    def __call__(self, time):
        target = np.zeros_like(self.source)
        pointers = (c.c_void_p(array.ctypes.data) for array in (self.source, target))
        self.library.f0r_update(self.handle, c.c_double(time), *pointers)
        return target

    def __del__(self):
        self.library.f0r_destruct(self.handle)
        self.library.f0r_deinit()
        _ctypes.dlclose(self.library._handle)


@pytest.mark.parametrize("name", PLUGINS)
def test_shuffled_over_two_instances(photo, name):
    times = [frame / 25 for frame in range(6)] + [40, 80, 3600, 3600.04, 2592000]
    in_order = dict(zip(times, map(Instance(name, photo), times), strict=True))
    pair = Instance(name, photo), Instance(name, photo)
    for turn, time in enumerate([0, 0.04, 40, 80, *random.Random(1).sample(times, len(times))]):
        same(pair[turn % 2](time), in_order[time], str(time))


@pytest.mark.parametrize(
    ("controls", "passed", "seconds"),
    [
        ({}, [0, 40, 80, 120, 160], 0.16),
        ({}, [5000, 5033, 5067, 5100], 5.1),
        ({}, [0, 10, 20, 30, 30.5], 30.5),
        ({}, [0.5, 1, 41, 81, 121, 161], 161),
        ({}, [-3.7e20] * 3, 0.08),
        ({}, [7, float("nan"), float("inf")], 7.08),
        ({"fps": 0.5}, [-3.7e20] * 3, 0.04),
        ({"time_unit": "milliseconds"}, [300], 0.3),
        ({"time_unit": "seconds"}, [0, 40, 80, 120, 161], 161),
        ({"time_unit": "frames"}, [9, 9, 9], 0.08),
    ],
)
def test_working_out_the_time(photo, controls, passed, seconds):
    *_, last = map(Instance("undersea_warp", photo, **controls), passed)
    same(last, Instance("undersea_warp", photo, time_unit="seconds")(seconds))


@pytest.mark.parametrize("name", PLUGINS)
def test_defaults_read_back_in_range_and_change_nothing(photo, name):
    fresh, written = Instance(name, photo), Instance(name, photo)
    for control, (_, kind, _) in fresh.controls.items():
        assert kind == STRING or 0 <= fresh[control] <= 1
        written[control] = fresh[control]
    same(written(1), fresh(1))


def test_sliders_follow_their_stated_scale(photo):
    sliders = Instance("undersea_warp", photo, strength=0.5, amplitude=0.25, frequency=0.5, edge="wrap")
    exact = f"strength 2 amplitude {10001**0.25 - 1} frequency 1.2 edge wrap"
    same(sliders(1), Instance("undersea_warp", photo, settings=exact)(1))
    assert sliders.controls["frequency"][2].endswith("(0 to 2.4 Hz)")


@pytest.mark.parametrize("name", PLUGINS)
def test_any_number_is_safe(make_photo, name):
    instance = Instance(name, make_photo(23, 9))
    for control, (_, kind, _) in instance.controls.items():
        before = instance[control]
        for value in [] if kind == STRING else [0, 1, -1e300, 1e300, float("nan")]:
            instance[control] = value
            assert instance(0.3)[..., 3].all()
        instance[control] = before


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("undersea_warp", "amplitud 3", "the nearest is 'amplitude'"),
        ("undersea_warp", "--waves", "waves: '' is not"),
        ("undersea_ripple", "drop 1,2", "drop: takes 3"),
        ("undersea", "water.type 4C", "'4C' is not one of"),
        ("undersea", "near 9 far 2", "beyond far"),
    ],
)
def test_bad_settings_pass_the_frame_and_are_reported_once(photo, capfd, name, settings, words):
    instance = Instance(name, photo, settings=settings)
    for time in (0, 0.04):
        same(instance(time), instance.source)
    (line,) = capfd.readouterr().err.splitlines()
    assert words in line
    instance["settings"] = ""
    same(instance(1), Instance(name, photo)(1))


@pytest.mark.parametrize("name", PLUGINS)
def test_unloads_with_its_threads(photo, name):
    threads = set(Path("/proc/self/task").iterdir())
    instance = Instance(name, photo)
    instance(0)
    started = set(Path("/proc/self/task").iterdir()) - threads
    assert len(started) == len(os.sched_getaffinity(0)) - 1
    del instance
    assert f"{name}.so" not in Path("/proc/self/maps").read_text()
    assert any(not any(thread.exists() for thread in started) for _ in range(1000000))


@pytest.mark.parametrize("name", PLUGINS)
def test_links_only_the_core_and_exports_only_frei0r(name):
    path = FOLDER / f"{name}.so"
    needed = re.findall(r"NEEDED\s+lib(\w+)", subprocess.check_output(["objdump", "-p", path], text=True))
    assert "c" in needed and set(needed) <= {"c", "m", "dl", "pthread", "asan", "ubsan"}
    exported = subprocess.check_output(["nm", "-D", "--defined-only", "-j", path], text=True).split()
    assert len(exported) == 9 and all(symbol.startswith("f0r_") for symbol in exported)


@pytest.mark.parametrize("name", PLUGINS)
def test_the_page_lists_the_controls_in_order(photo, name):
    """Hosts save controls by their position."""
    row = ", ".join(f"`{control}`" for control in Instance(name, photo).controls)
    assert f"| `{name}` | {row} |" in PAGE.read_text()
