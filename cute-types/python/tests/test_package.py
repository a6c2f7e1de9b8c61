"""The installed package, used as its manual says."""

import ast
import copy
import doctest
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

import cute_types as cute
from cute_types import Layout

ROOT = Path(__file__).parents[3]
SWIZZLED = Layout("Sw<3,3,3> o (128,16):(64,1)")


def command(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    program = Path(sys.executable).with_name("cute")
    return subprocess.run([program, *arguments], input=stdin, capture_output=True, text=True, check=False)


def test_the_manual_is_current() -> None:
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "\n")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    results = runner.run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, None))
    assert results.attempted > 0
    assert results.failed == doctest.testmod(cute).failed == 0


def test_a_layout_is_a_value() -> None:
    layout = Layout((4, (2, 3)), stride=(6, (1, 2)))
    assert layout == Layout("(_4,(_2,_3)):(_6,(_1,_2))") == Layout(layout) != Layout(layout.shape)
    assert (layout.shape, layout.stride, layout.swizzle) == ((4, (2, 3)), (6, (1, 2)), None)
    assert list(layout) == [Layout(4, 6), layout[-1]]
    assert Layout((4,)).shape == (4,)
    assert layout != str(layout)
    for value in layout, SWIZZLED, cute.make_identity_layout((2, 3)):
        assert {value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value))} == {value}


def test_a_layout_is_a_function() -> None:
    layout = Layout((4, (2, 3)), (6, (1, 2)))
    assert layout(21) == layout(1, 5) == layout((1, (1, 2))) == 11
    assert layout(None, 0) == layout(slice(None), 0) == Layout("(4):(6)")
    assert SWIZZLED(1, 0) == SWIZZLED(1) == 72
    assert cute.make_identity_layout((4, 6))(9) == (1, 2)
    for outside in 24, -1, (4, 0), 2**70:
        with pytest.raises(ValueError, match=r"\d"):
            layout(outside)


def test_any_integer_is_a_number() -> None:
    class Eight:
        def __index__(self) -> int:
            return 8

    assert Layout((Eight(), 2)) == Layout("(8,2):(1,8)")
    with pytest.raises(TypeError, match="found float"):
        cute.size((4.0, 2))


def test_a_notebook_gets_a_picture() -> None:
    for drawn in Layout((4, 8)), cute.show("UniversalCopy<u64>"):
        assert ElementTree.fromstring(drawn._repr_svg_() or "").tag.endswith("svg")
    assert Layout((4096, 4096))._repr_svg_() is None


def test_a_descriptor_is_an_integer_that_decodes() -> None:
    descriptor = cute.umma_desc(SWIZZLED, "f16", "K")
    assert descriptor == 0x4000404000010000
    assert str(pickle.loads(pickle.dumps(descriptor))) == f"{descriptor}" == "0x4000404000010000"
    assert cute.decode(descriptor, element="f16", tile=SWIZZLED).passes
    assert not cute.decode(descriptor - (32 << 32), element="f16", tile=SWIZZLED).passes
    assert cute.decode(12345678, as_="gmma").data["descriptor"] == "0x0000000000bc614e"


def test_results_are_operands_of_further_calls() -> None:
    mma = cute.tiled_mma("SM80_16x8x16_F32F16F16F32_TN", (2, 2, 1))
    assert cute.size(cute.partition_fragment_C(mma, (64, 64))) == 64 * 64 // 128
    instruction = cute.umma_instr_desc("f16", "f16", "f32", 128, 128, "K", "K")
    assert cute.assert_instr_desc(instruction, SWIZZLED, SWIZZLED)
    assert cute.make_layout((4, 8), stride=(8, 1)) == Layout("(4,8):(8,1)")


@pytest.mark.parametrize("text", ["composition((3,4):(1,5), 6:2)", "(4;", "9" * 30, "(" * 99, "1," * 40_000])
def test_a_refusal_has_the_tools_message(text: str) -> None:
    with pytest.raises(ValueError, match=r".") as refusal:
        cute.eval(text)
    printed = command("eval", text).stderr.removeprefix("error:").replace("|", "")
    assert str(refusal.value).split() == printed.split()


def test_oversized_values_are_refused() -> None:
    circular: list[Any] = []
    circular.append(circular)
    deep: Any = 1
    doubling: Any = 1
    for _ in range(100_000):
        deep = (deep,)
    for _ in range(30):
        doubling = (doubling, doubling)
    refused = []

    def attempt() -> None:
        for value in circular, deep, doubling, (2,) * 1_000_000, 10**100, "\ud800\0", (), (2**62, 4):
            for function in Layout, cute.coalesce, cute.show:
                with pytest.raises(ValueError, match=r".") as refusal:
                    function(value)
                refused.append(len(str(refusal.value)))

    thread = threading.Thread(target=attempt)
    thread.start()
    thread.join()
    assert len(refused) == 24
    assert max(refused) < 1000


def test_the_command_is_installed() -> None:
    assert command("eval", "-", stdin="complement(4:2, 24)\n").stdout == "(2,3):(1,8)\n"
    assert command("eval", "(4;").returncode == 1
    assert command("eval").returncode == 2
    assert (
        command("explain", "logical_divide(24:1, 4:2)").stdout
        == cute.explain("logical_divide(24:1, 4:2)").text
    )


def test_every_function_has_its_stub() -> None:
    stub = Path(cute.__file__).with_name("_operations.pyi").read_text(encoding="utf-8")
    declared = {node.name for node in ast.parse(stub).body if isinstance(node, ast.FunctionDef)}
    defined = {
        name for name, value in vars(cute).items() if "_operations" in getattr(value, "__module__", "")
    }
    assert declared == defined > {"composition", "umma_desc", "slice"}
    for name in defined:
        with pytest.raises(ValueError, match=name) as refusal:
            getattr(cute, name)()
        assert "unknown" not in str(refusal.value)
