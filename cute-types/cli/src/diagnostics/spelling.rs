//! The types of the library and of C++ CuTe, in the notation.
//!
//! A type is known by its last name and its structure, since compilers print paths as they see fit.

use std::ops::Range;

use super::number::{self, UNKNOWN};
use super::syntax::{Form, Node};

/// A longer `<Type as Trait>` is the type engine's unfinished work, and says nothing to a user.
const MAX_PROJECTION: usize = 200;

/// The storages that a tensor has an alias for.
const VIEWS: [(&str, &str); 6] = [
    ("Borrowed", "View"),
    ("BorrowedMut", "ViewMut"),
    ("Shared", "SharedView"),
    ("Owned", "Fragment"),
    ("Described", "DescriptorView"),
    ("InTensorMemory", "TmemView"),
];

pub type Edit = (Range<usize>, String);

/// Whom the text is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Person,
    /// A suggestion, which must stay Rust.
    Compiler,
}

/// Finds a better spelling for a node than its own text gives, if it knows one.
pub type Restore<'a> = &'a dyn Fn(&Node<'_>) -> Option<String>;

/// The text of `node` with `edits`, which lie within it and in order.
pub fn apply(node: &Node<'_>, edits: Vec<Edit>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (range, spelling) in edits {
        text += &node.text[done..range.start - node.start];
        text += &spelling;
        done = range.end - node.start;
    }
    text + &node.text[done..]
}

impl Reader {
    /// The replacements for the outermost types among `nodes` that have a spelling.
    pub fn edits(self, nodes: &[Node<'_>], restore: Restore<'_>) -> Vec<Edit> {
        let of_node = |node: &Node<'_>| match restore(node).or_else(|| self.known(node)) {
            Some(spelling) => vec![(node.range(), spelling)],
            None => {
                let inner = node
                    .arguments
                    .iter()
                    .flat_map(|argument| self.edits(argument, restore));
                let inner: Vec<Edit> = inner.collect();
                unfinished(node, &inner).map_or(inner, |edit| vec![edit])
            }
        };
        nodes.iter().flat_map(of_node).collect()
    }

    /// A type in the notation where it has one, and otherwise as it was.
    pub fn spell(self, node: &Node<'_>) -> String {
        apply(node, self.edits(std::slice::from_ref(node), &|_| None))
    }

    fn known(self, node: &Node<'_>) -> Option<String> {
        let within = |name: &str, notation: String| match self {
            Self::Person => notation,
            Self::Compiler => format!("{name}!({notation})"),
        };
        if is_foreign(node) {
            return None;
        }
        (layout(node).map(|layout| within("layout", layout)))
            .or_else(|| Some(within("shape", static_part(node)?)))
            .or_else(|| Some(within("atom", atom(node)?)))
            .or_else(|| tiling(node))
            .or_else(|| self.tensor(node))
    }

    fn tensor(self, node: &Node<'_>) -> Option<String> {
        let ("Tensor", [storage, layout]) = (node.name(), &node.arguments[..]) else {
            return None;
        };
        let (alias, operands) = match &storage[..] {
            [star, word, element] if star.text == "*" => match word.text {
                "mut" => ("RawView", vec![self.spell(element)]),
                _ => ("ConstRawView", vec![self.spell(element)]),
            },
            [storage] if storage.name() == "Packed" => {
                let [bytes, element] = &storage.arguments[..] else {
                    return None;
                };
                let bytes = single(bytes)?;
                let alias = if bytes.name() == "BorrowedMut" {
                    "PackedViewMut"
                } else {
                    "PackedView"
                };
                (
                    alias,
                    vec![
                        joined(bytes.arguments.first()?),
                        self.spell(single(element)?),
                    ],
                )
            }
            [storage] => {
                let (_, alias) = VIEWS.iter().find(|(name, _)| *name == storage.name())?;
                let operands = match (&storage.arguments[..], storage.name()) {
                    ([element, _], "Owned") | ([element], _) => vec![self.spell(single(element)?)],
                    ([lifetime, element], _) => {
                        vec![joined(lifetime), self.spell(single(element)?)]
                    }
                    _ => return None,
                };
                (*alias, operands)
            }
            _ => return None,
        };
        let mut operands: Vec<String> = operands.into_iter().map(|text| self.local(text)).collect();
        operands.retain(|operand| operand != "'_");
        operands.push(self.spell(single(layout)?));
        Some(format!("{alias}<{}>", operands.join(", ")))
    }

    /// `F16` for `cute_types::element::F16`.
    fn local(self, text: String) -> String {
        match text.split_once("element::") {
            Some(("" | "cute_types::", name)) if self == Self::Person => name.to_owned(),
            _ => text,
        }
    }
}

/// Whether it is another library's type of a like name, such as `std::tuple`.
fn is_foreign(node: &Node<'_>) -> bool {
    ["std::", "core::", "alloc::", "thrust::", "cuda::"]
        .iter()
        .any(|root| node.path.starts_with(root))
}

fn single<'a, 'b>(argument: &'a [Node<'b>]) -> Option<&'a Node<'b>> {
    match argument {
        [node] => Some(node),
        [qualifier, node] if qualifier.text == "const" => Some(node),
        _ => None,
    }
}

fn joined(argument: &[Node<'_>]) -> String {
    argument.iter().map(|node| node.text).collect()
}

/// Elides the `Type` of a long `<Type as Trait>`, given the edits within it.
fn unfinished(node: &Node<'_>, edits: &[Edit]) -> Option<Edit> {
    let ("", [inside]) = (node.path, &node.arguments[..]) else {
        return None;
    };
    let split = inside.iter().position(|node| node.text == "as")?;
    let removed: usize = edits.iter().map(|(range, _)| range.len()).sum();
    let added: usize = edits.iter().map(|(_, spelling)| spelling.len()).sum();
    let bound = inside.get(split + 1)?.name();
    (node.text.len() + added - removed > MAX_PROJECTION)
        .then(|| (node.range(), format!("<{UNKNOWN} as {bound}>")))
}

/// A part of a layout, a shape or a tiler.
struct Mode {
    text: String,
    /// Whether something in it can only be CuTe's, as `(i64, i64)` need not be.
    is_certain: bool,
    has_layout: bool,
}

impl Mode {
    fn of(argument: &[Node<'_>]) -> Option<Self> {
        let leaf = |text: &str, is_certain| Self {
            text: text.to_owned(),
            is_certain,
            has_layout: false,
        };
        if let Some(run_time) = run_time(argument) {
            return Some(leaf(&run_time, false));
        }
        let node = single(argument)?;
        if let Some(text) = layout(node) {
            return Some(Self {
                text,
                is_certain: true,
                has_layout: true,
            });
        }
        if let Some(number) = number::spell(node).or_else(|| basis(node)) {
            return Some(leaf(&number, true));
        }
        match (node.name(), node.form) {
            ("Free" | "Underscore", Form::Word) => Some(leaf("_", true)),
            ("_" | "...", Form::Word) => Some(leaf(UNKNOWN, false)),
            (name, Form::Word) => {
                Some(number::underscored(name).map_or(leaf(name, false), |text| leaf(&text, true)))
            }
            _ => Self::tuple(node),
        }
    }

    fn tuple(node: &Node<'_>) -> Option<Self> {
        let is_tuple = match node.form {
            Form::Round => {
                node.path.is_empty() && (node.arguments.len() != 1 || node.text.ends_with(",)"))
            }
            _ => ["tuple", "Shape", "Stride", "Step", "Coord", "Tile"].contains(&node.name()),
        };
        if !is_tuple || is_foreign(node) || node.form == Form::Word {
            return None;
        }
        let modes = node.arguments.iter().map(|mode| Self::of(mode));
        let modes: Vec<Self> = modes.collect::<Option<_>>()?;
        let texts: Vec<&str> = modes.iter().map(|mode| &*mode.text).collect();
        let has_layout = modes.iter().any(|mode| mode.has_layout);
        // A tiler holds no run-time leaf, but a slice with its offset does.
        let is_tiler = has_layout && !texts.contains(&"?");
        let [open, close] = if is_tiler { ["[", "]"] } else { ["(", ")"] };
        Some(Self {
            text: [open, &texts.join(","), close].concat(),
            is_certain: modes.iter().any(|mode| mode.is_certain),
            has_layout,
        })
    }
}

/// `?` for each language's usual leaf, and `?{u32}` for another.
fn run_time(argument: &[Node<'_>]) -> Option<String> {
    let words: Vec<&str> = argument
        .iter()
        .map(Node::name)
        .filter(|word| *word != "const")
        .collect();
    let has = |word| words.contains(&word);
    let width = match words[..] {
        ["i64" | "int" | "int32_t" | "RunTime"] => return Some("?".to_owned()),
        ["Dyn32"] => "i32",
        // A layout that was built by hand on `i32` is not the notation's `?{i32}`.
        ["i32"] => return Some("i32".to_owned()),
        [word]
            if word.starts_with(['i', 'u'])
                && (word[1..].parse::<u8>().is_ok() || &word[1..] == "size") =>
        {
            word
        }
        ["int64_t"] => "i64",
        ["uint32_t"] => "u32",
        ["uint64_t" | "size_t"] => "u64",
        _ if !words
            .iter()
            .all(|word| ["int", "long", "unsigned"].contains(word)) =>
        {
            return None;
        }
        _ => ["i32", "u32", "i64", "u64"]
            [usize::from(has("unsigned")) + 2 * usize::from(has("long"))],
    };
    Some(format!("?{{{width}}}"))
}

/// A number, a swizzle, a basis stride, or a tuple with one of them in it.
fn static_part(node: &Node<'_>) -> Option<String> {
    let tuple = || {
        Mode::tuple(node)
            .filter(|tuple| tuple.is_certain)
            .map(|tuple| tuple.text)
    };
    number::spell(node)
        .or_else(|| swizzle(node))
        .or_else(|| basis(node))
        .or_else(tuple)
}

/// Also takes C++'s plain integers.
fn parameter(argument: &[Node<'_>]) -> Option<String> {
    match argument {
        [cast, value @ ..] if cast.text == "(int)" => Some(joined(value)),
        [sign, _] if sign.text == "-" => Some(joined(argument)),
        _ => Some(Mode::of(argument)?.text),
    }
}

fn parameters(arguments: &[Vec<Node<'_>>]) -> Option<Vec<String>> {
    arguments
        .iter()
        .map(|argument| parameter(argument))
        .collect()
}

/// Whether every argument is a bare name, as in a declaration's `Layout<Shape, Stride>`.
fn is_declaration(node: &Node<'_>) -> bool {
    let is_name = |argument: &Vec<Node<'_>>| {
        single(argument).is_some_and(|node| {
            node.form == Form::Word
                && node.text.starts_with(char::is_uppercase)
                && node.text != "UTerm"
        })
    };
    node.arguments.iter().all(is_name)
}

fn swizzle(node: &Node<'_>) -> Option<String> {
    if node.name() != "Swizzle" || is_declaration(node) {
        return None;
    }
    let mut numbers = parameters(&node.arguments)?;
    // In C++ the shift defaults to the number of bits.
    if let [bits, _] = &numbers[..] {
        numbers.push(bits.clone());
    }
    (numbers.len() == 3).then(|| format!("Sw<{}>", numbers.join(",")))
}

/// C++ lists the outermost axis first, and the notation prints it last.
fn basis(node: &Node<'_>) -> Option<String> {
    if !["Basis", "ScaledBasis"].contains(&node.name()) || is_declaration(node) {
        return None;
    }
    let mut parts = parameters(&node.arguments)?;
    parts[1..].reverse();
    Some(parts.join("@"))
}

fn layout(node: &Node<'_>) -> Option<String> {
    if !node.name().ends_with("Layout") || is_declaration(node) {
        return None;
    }
    match (node.name(), &node.arguments[..]) {
        ("Layout", [_, _]) => Some(parameters(&node.arguments)?.join(":")),
        ("Layout", [shape]) => Some(format!(
            "make_layout({})",
            Mode::of(shape).filter(|shape| shape.is_certain)?.text
        )),
        ("SwizzledLayout" | "ComposedLayout", [outer, offset, inner]) => {
            let outer = single(outer)
                .and_then(swizzle)
                .or_else(|| parameter(outer))?;
            let offset = match single(offset).map(|node| (node.name(), &node.arguments[..])) {
                Some(("smem_ptr_flag_bits", [bits])) => format!("smem_ptr[{}b]", parameter(bits)?),
                _ => parameter(offset)?,
            };
            Some(format!("{outer} o {offset} o {}", parameter(inner)?))
        }
        _ => None,
    }
}

/// An atom's type holds its name as numbers of up to 16 bytes each.
fn atom(node: &Node<'_>) -> Option<String> {
    match (node.name(), &node.arguments[..]) {
        ("Mma" | "Copy", [name, _, _, _, _, _, ..]) => match single(name)? {
            name if name.is_ellipsis() => Some(format!("atom!({UNKNOWN})")),
            name => atom(name),
        },
        ("Letters", [bytes, rest]) => {
            let bytes = joined(bytes).parse::<u128>().ok()?.to_be_bytes();
            let letters = bytes.iter().map(|&byte| char::from(byte));
            let start: String = letters
                .filter(|letter| letter.is_ascii() && !letter.is_control())
                .collect();
            let rest = single(rest)?;
            Some(
                start
                    + &atom(rest)
                        .unwrap_or_else(|| if rest.text == "()" { "" } else { UNKNOWN }.to_owned()),
            )
        }
        _ => None,
    }
}

/// The call of the macro that writes it.
fn tiling(node: &Node<'_>) -> Option<String> {
    let operand = |argument: &Vec<Node<'_>>| {
        let node = single(argument)?;
        let spelled = || Reader::Person.local(Reader::Person.spell(node));
        Some(
            atom(node)
                .or_else(|| parameter(argument))
                .unwrap_or_else(spelled),
        )
    };
    let (name, operands): (_, Vec<_>) = match (node.name(), &node.arguments[..]) {
        _ if is_declaration(node) => return None,
        ("TiledMma", [_, _, ..]) => ("tiled_mma", node.arguments.iter().collect()),
        ("TiledCopy", [atom, element, origin]) => {
            let origin = single(origin)?;
            let name = match origin.name() {
                "ByLayouts" | "ByThreadValues" => "tiled_copy",
                "ForMma" => "mma_copy",
                _ => return None,
            };
            (
                name,
                [atom, element]
                    .into_iter()
                    .chain(&origin.arguments)
                    .collect(),
            )
        }
        _ => return None,
    };
    let operands: Vec<String> = operands.into_iter().map(operand).collect::<Option<_>>()?;
    let origin = node.arguments.last().and_then(|origin| single(origin));
    let is_tv = origin.is_some_and(|origin| origin.name() == "ByThreadValues");
    Some(format!(
        "{name}!({}{})",
        operands.join(", "),
        if is_tv { ", tv" } else { "" }
    ))
}
