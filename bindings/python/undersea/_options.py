"""Help and signatures, from the library's parameter tables."""

import inspect
import json
from collections.abc import Callable, Sequence
from typing import Any, SupportsFloat, TypeVar

from . import _core
from ._arrays import Array

# A number, a list of them, or text as the command takes it. None is the default.
Option = SupportsFloat | Sequence[float] | Array | str | None

Function = TypeVar("Function", bound=Callable[..., Any])


def _value(text: str) -> object:
    return text if text[0].isalpha() and text not in ("true", "false") else json.loads(text)


def with_options(function: Function) -> Function:
    """Spells `**options` out for `help` and for completion."""
    options = _core.OPTIONS[function.__name__]
    given = inspect.signature(function).parameters
    # NumPy's aliases print as screenfuls, so the types are left to the type checker.
    *fixed, _ = (each.replace(annotation=each.empty) for each in given.values())
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=_value(default))
        for name, (default, _, _) in options.items()
    ]
    lines = [
        f"    {name}: {summary}" + (f" ({values})" if values else "")
        for name, (_, values, summary) in options.items()
    ]
    function.__dict__["__signature__"] = inspect.Signature(fixed + keywords)
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Options:", *lines])
    return function
