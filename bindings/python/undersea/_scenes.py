"""Scenes and their overrides, as the text that the library's documents read."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _core

# The keys of a scene file, or a scene file, a model file or a built-in name.
Scene = Mapping[str, Any] | str | os.PathLike[str]
# Values by dotted key: {"water.type": "3C"}.
Keys = Mapping[str, Any]
Size = Sequence[int] | str


def _plain(value: object) -> object:
    """What JSON can hold. `floor: None` is bottomless, where JSON's null would be the default floor."""
    if isinstance(value, Mapping):
        return {
            str(key): "none" if key == "floor" and item is None else _plain(item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _text(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def source_of(scene: Scene) -> str | bytes:
    """Text, or as bytes what to open."""
    if isinstance(scene, Mapping):
        return _text(scene)
    if not isinstance(scene, str | os.PathLike):
        raise TypeError(f"scene: takes a dict, a path or a built-in name, not {type(scene).__name__}")
    # A path is never a built-in name.
    return os.fsencode(scene if isinstance(scene, str) else os.path.join(os.curdir, scene))  # noqa: PTH118


def read_pair(pair: Size, role: str) -> tuple[int, int]:
    try:
        parts = pair.lower().split("x") if isinstance(pair, str) else [str(part) for part in pair]
        first, second = map(float, parts)
    except (TypeError, ValueError):
        first = second = 0.0
    if not all(number >= 1 and number.is_integer() for number in (first, second)):
        raise ValueError(f"{role}: {pair!r} is not two whole numbers from 1, across and then down")
    return int(first), int(second)


def overrides(
    keys: Keys | None, size: Size | None = None, quality: str | None = None, seed: int | None = None
) -> dict[str, str]:
    """The keywords that change a scene, as text by dotted key."""
    if not isinstance(keys, Mapping | None):
        raise TypeError(f"set: takes a dict such as {{'water.type': '3C'}}, not {type(keys).__name__}")
    given = dict(keys or {})
    if size is not None:
        given["image.width"], given["image.height"] = read_pair(size, "size")
    given |= {key: value for key, value in (("quality", quality), ("seed", seed)) if value is not None}
    return {key: _text("none" if key == "floor" and value is None else value) for key, value in given.items()}


def open_scene(engine: _core.Engine, source: str | bytes, changes: Mapping[str, str]) -> None:
    if isinstance(source, bytes):
        engine.open(source)
    else:
        engine.parse(source)
    for key, value in changes.items():
        engine.set(key, value)
