"""The reference vectors, through `eval` and through the functions."""

import json
import re
from pathlib import Path
from typing import Any

import pytest

import cute_types as cute

VECTORS = Path(__file__).parents[3] / "tests" / "vectors"


def cases(file: Path) -> list[dict[str, Any]]:
    lines = (json.loads(line) for line in file.read_text(encoding="utf-8").splitlines())
    return [case for case in lines if "expr" in case]


# The others name things that only their own tests build.
FILES = [
    "algebra",
    "soundness",
    "pitfalls",
    "descriptors",
    "instruction_descriptors",
    "banks",
    "corrections",
    "shapes",
    "tensors",
    "blackwell",
]


def printed(value: Any) -> str:
    return str(value) if isinstance(value, cute.Opaque) else cute.to_notation(value)


def split_operands(text: str) -> list[str]:
    operands, depth = [""], 0
    for letter in text:
        depth += (letter in "([<") - (letter in ")]>")
        if letter == "," and depth == 0:
            operands.append("")
        else:
            operands[-1] += letter
    return operands


def as_python(operand: str) -> Any:
    """A value where there is one. Words stay strings, as does a pointer, whose width no value has."""
    try:
        return operand if "_ptr" in operand else cute.eval(operand)
    except ValueError:
        return operand


def through_function(expression: str) -> Any:
    call = re.fullmatch(r"(\w+)\(([^=#\n]*)\)", expression)
    if not call or not hasattr(cute, call[1]):
        return cute.eval(expression)
    return getattr(cute, call[1])(*map(as_python, split_operands(call[2])))


@pytest.mark.parametrize("evaluate", [cute.eval, through_function])
@pytest.mark.parametrize("name", FILES)
def test_vectors_hold(name: str, evaluate: Any) -> None:
    found = cases(VECTORS / f"{name}.jsonl")
    assert found
    for case in found:
        try:
            result = printed(evaluate(case["expr"]))
        except ValueError:
            result = None
        if "expect" in case:
            assert result == case["expect"], case
        elif "error" in case:
            assert result is None, case
        else:
            assert result != case["not"], case
