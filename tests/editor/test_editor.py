"""The manual's code in the real language server. RUST_ANALYZER names it if it is not on the PATH."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from server import Server

ROOT = Path(__file__).resolve().parents[2]
PROJECT = ROOT / "target" / "editor"

TEMPLATE = """
#[cute_types::template(deep(K = 128))]
pub mod kernel {
    use cute_types::prelude::*;

    pub const K: u32 = 64;
    pub type Smem = layout!(tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (16,{K})));
    pub type Step = layout!(composition(Smem, [8,16]));
    pub const DESCRIPTOR: u64 = umma_desc!(Step, f16, K).bits();

    pub fn read(step: View<f32, Step>) -> Option<f32> {
        let row = part!(slice((0,_), step as Step));
        row.get(0).or(step.get(0))
    }
}

pub type Deep = kernel::deep::Smem;
"""

TENSORS = """
use cute_types::prelude::*;

type Rows = layout!((16,8):(8,1));

pub fn read(view: View<f32, Rows>, fragment: Fragment<f32, Rows>) -> Option<f32> {
    let tile = view.local_tile(constant!([4,4]), (0, 1)).ok()?;
    tile.get(0).or(fragment.get(0))
}
"""


class Editor:
    def __init__(self, server: Server, text: str) -> None:
        self.server, self.text = server, text
        self.document = server.write(PROJECT / "src" / "lib.rs", text)

    def ask(self, method: str, **parameters: Any) -> Any:
        return self.server.request(f"textDocument/{method}", textDocument=self.document, **parameters)

    def after(self, words: str) -> dict[str, int]:
        lines = self.text[: self.text.index(words) + len(words)].split("\n")
        return {"line": len(lines) - 1, "character": len(lines[-1])}

    def errors(self) -> set[tuple[str, str]]:
        """Each error's line and message. The server repeats one for each copy of a template that has it."""
        errors = (item for item in self.ask("diagnostic")["items"] if item["severity"] == 1)
        lines = self.text.split("\n")
        return {(lines[error["range"]["start"]["line"]].strip(), error["message"]) for error in errors}

    def hover(self, words: str) -> str:
        return str(self.ask("hover", position=self.after(words))["contents"]["value"])

    def completions(self, words: str) -> set[str]:
        items = self.ask("completion", position=self.after(words))["items"]
        return {item["filterText"] for item in items}


@pytest.fixture(scope="module")
def running() -> Iterator[Server]:
    (PROJECT / "src").mkdir(parents=True, exist_ok=True)
    (PROJECT / "src" / "lib.rs").write_text("")
    manifest = "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n"
    (PROJECT / "Cargo.toml").write_text(f"{manifest}[dependencies]\ncute-types.path = '../../cute-types'\n")
    shutil.copy(ROOT / "Cargo.lock", PROJECT)
    server = Server(PROJECT)
    yield server
    server.process.kill()


@pytest.fixture
def server(running: Server) -> Iterator[Server]:
    logged = len(running.log.read_text())
    yield running
    running.notify("textDocument/didClose", textDocument={"uri": (PROJECT / "src" / "lib.rs").as_uri()})
    assert "panicked" not in running.log.read_text()[logged:]


def examples() -> Iterator[Any]:
    for page in "README.md", "docs/tutorial.md", "docs/templates.md":
        blocks = re.findall(r"^```rust\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)
        assert blocks, page
        for index, block in enumerate(blocks):
            yield pytest.param(re.sub(r"(?m)^#( |$)", "", block), id=f"{page}-{index}")


@pytest.mark.parametrize("example", list(examples()))
def test_the_manual_has_no_false_error(server: Server, example: str) -> None:
    editor = Editor(server, f"pub fn example() {{\n{example}}}\n")
    assert editor.errors() == set()
    # These two infer the type of every expression.
    assert editor.ask("semanticTokens/full")["data"]
    editor.ask("inlayHint", range={"start": editor.after(""), "end": editor.after(editor.text)})


def test_tensors_have_completion(server: Server) -> None:
    editor = Editor(server, TENSORS + TEMPLATE)
    assert editor.errors() == set()
    for tensor in "view.", "tile.", "fragment.", "step.", "row.":
        assert editor.completions(tensor) >= {"get", "layout", "extents"}, tensor


def test_an_alias_shows_its_layout_on_hover(server: Server) -> None:
    editor = Editor(server, TEMPLATE)
    assert "Sw<3,3,3> o 0 o (8,16):(64,1)" in editor.hover("type St")
    assert "Sw<3,3,3> o 0 o (8,16):(64,1)" in editor.hover("View<f32, St")
    assert "((8,2),(64,2)):((64,512),(1,1024))" in editor.hover("deep::Sm")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("K = 128", "K = 96", "pub type Smem", "deep"),
        ("[8,16]", "[8,32]", "pub const DESCRIPTOR", "K extent"),
    ],
)
def test_a_mistake_in_a_template_shows_while_typing(
    server: Server, right: str, wrong: str, line: str, words: str
) -> None:
    [(place, message)] = Editor(server, TEMPLATE.replace(right, wrong)).errors()
    assert place.startswith(line)
    assert words in message
