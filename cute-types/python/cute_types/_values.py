"""The results that are neither layouts nor Python's own values, and the types of operands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

from ._native import Layout

# Which of the two a result is depends on the values, so callers are not made to check.
IntTuple: TypeAlias = int | tuple[Any, ...] | Any
Part: TypeAlias = tuple[Layout, IntTuple]
TupleLike: TypeAlias = SupportsIndex | str | Sequence[Any]
LayoutLike: TypeAlias = Layout | TupleLike
Operand: TypeAlias = LayoutLike | None


class Descriptor(int):
    """The bits of a descriptor. It prints in hexadecimal, with all its digits."""

    _text: str
    _expression: str

    def __new__(cls, text: str, expression: str) -> "Descriptor":  # noqa: PYI034 (Python 3.10 has no Self)
        descriptor = super().__new__(cls, text, 16)
        descriptor._text, descriptor._expression = text, expression
        return descriptor

    def __reduce__(self) -> tuple[Any, ...]:
        return Descriptor, (self._text, self._expression)

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Opaque:
    """An atom, a tiling or another result that only further calls can use."""

    expression: str
    text: str

    def __str__(self) -> str:
        return self.text
