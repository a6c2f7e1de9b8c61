"""The commands of `cute`. Their keywords are the options that `cute help COMMAND` lists."""

import json
import signal
import sys
from dataclasses import dataclass
from typing import Any

from . import _native
from ._values import Descriptor, LayoutLike, Opaque, Operand


@dataclass(frozen=True, repr=False)
class Report:
    """A command's answer. It prints as the command does, and a notebook shows its picture."""

    text: str
    data: dict[str, Any]
    """What --json prints."""
    svg: str | None
    passes: bool
    """False for an explained refusal, and for a descriptor that is not legal or not the intended one."""

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self.svg


def _run(command: str, operand: Operand | Opaque, options: dict[str, Operand]) -> Report:
    given = [(name.rstrip("_"), value) for name, value in options.items() if value is not None]
    text, data, svg, passes = _native.run(command, operand, given)
    return Report(text, json.loads(data), svg, passes)


def show(subject: LayoutLike | Opaque, /, **options: Operand) -> Report:
    """Draws a layout, an atom or a tiling, as in `show(layout, banks="f16")`."""
    return _run("show", subject, options)


def explain(expression: str | Opaque, /) -> Report:
    """The steps to a result or a refusal, as in `explain(f"composition({a}, {b})")`."""
    return _run("explain", expression, {})


def decode(descriptor: int | str, /, **options: Operand) -> Report:
    """Reads a descriptor back into its fields, as in `decode(bits, element="f16", tile=layout)`.

    The option --as is `as_`.
    """
    if isinstance(descriptor, int) and not isinstance(descriptor, Descriptor) and descriptor >= 0:
        descriptor = hex(descriptor)
    return _run("decode", descriptor, options)


def suggest(shape: LayoutLike, /, **options: Operand) -> Report:
    """The canonical layouts of a tile, with `element`, or the warp layouts that fit it, with `atom`.

    The option --for is `for_`.
    """
    return _run("suggest", shape, options)


def atoms(words: str = "", /) -> Report:
    """Lists the atoms that have these words, or describes the one of this name."""
    return _run("atoms", words, {})


def main() -> int:
    """The `cute` command."""
    # Python's own handler would wait for the native code to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)
