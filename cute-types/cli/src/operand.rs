//! The layouts, shapes and atoms that the commands take, from their notation.

use cute_types_core::calls::Argument;
use cute_types_core::hardware::{ElementType, SwizzleMode};
use cute_types_core::internal::Value;
use cute_types_core::notation::{Dialect, Node, Tree};
use cute_types_core::tiling::{Atom, DynCopyAtom, DynMmaAtom};
use cute_types_core::{Cause, DynLayout, ErrorKind, IntTuple, Tiler};

use crate::refusal::Refusal;

/// An expression, which the shell may have split at its spaces.
#[derive(clap::Args)]
pub struct Words {
    /// In CuTe's notation and in quotes, such as '(4,8):(8,1)', or - for standard input
    #[arg(required = true, value_name = "EXPR", allow_negative_numbers = true)]
    pub words: Vec<String>,
}

impl Words {
    pub fn text(&self) -> String {
        self.words.join(" ")
    }
}

pub fn parse(source: &str) -> Result<Tree<'_>, Refusal> {
    Tree::parse(source, Dialect::Text).map_err(|error| Refusal::at(source, &error))
}

/// A shape stands for its column-major layout.
pub fn layout(source: &str) -> Result<DynLayout, Refusal> {
    convert(source, "a layout", Value::to_layout)
}

/// A layout of `element`s, whose width any `smem_ptr[Nb]` in it must state.
pub fn tile(source: &str, element: ElementType) -> Result<DynLayout, Refusal> {
    let layout = layout(source)?;
    match parse(source)
        .ok()
        .and_then(|tree| tree.root().pointer_bits())
    {
        Some(bits) => Ok(Argument::Pointer(layout, bits).to_layout(Some(element))?),
        None => Ok(layout),
    }
}

/// The other layout that `tile` may mean, and both readings in words. The Python DSL prints a swizzle
/// on bytes as it does one on elements.
pub fn byte_reading(tile: Node<'_>, element: ElementType) -> Option<(DynLayout, String)> {
    let layout = tile
        .layout()
        .ok()
        .filter(|_| tile.pointer_bits().is_none())?;
    let reading = SwizzleMode::read_on_bytes(&layout, element)?;
    let (written, meant) = (layout.swizzle()?, reading.swizzle()?);
    let words = format!(
        "{written} is read as acting on {element} offsets; if it was meant on bytes, as in the Python DSL's atoms, it is {meant} on {element} offsets"
    );
    Some((reading, words))
}

pub fn tiler(source: &str) -> Result<Tiler, Refusal> {
    convert(source, "a tiler", Value::to_tiler)
}

pub fn shape(source: &str) -> Result<IntTuple, Refusal> {
    Ok(*layout(source)?.shape())
}

/// The size of each mode of a shape that must have the modes `names`.
pub fn extents<const RANK: usize>(source: &str, names: &str) -> Result<[i64; RANK], Refusal> {
    let layout = layout(source)?;
    if layout.rank() != RANK {
        let message = format!(
            "the shape {} must have {RANK} modes, {names}",
            layout.shape()
        );
        return Err(Refusal::new(ErrorKind::Profile, message));
    }
    Ok(std::array::from_fn(|mode| layout.mode(mode).size()))
}

pub fn mma_atom(name: &str) -> Result<DynMmaAtom, Refusal> {
    match name.parse()? {
        Atom::Mma(atom) => Ok(atom),
        Atom::Copy(atom) => Err(wrong_kind(format!("{} is a copy, not an MMA", atom.name))),
    }
}

pub fn copy_atom(name: &str) -> Result<DynCopyAtom, Refusal> {
    match name.parse()? {
        Atom::Copy(atom) => Ok(atom),
        Atom::Mma(atom) => Err(wrong_kind(format!("{} is an MMA, not a copy", atom.name))),
    }
}

/// Applies `read` to an option that may be absent.
pub fn optional<T>(
    source: &Option<String>,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    source.as_deref().map(read).transpose()
}

fn convert<T>(
    source: &str,
    wanted: &str,
    convert: fn(&Value) -> Result<T, Cause>,
) -> Result<T, Refusal> {
    // On a command line people leave the parentheses off a shape: `--tile 4,4`.
    let tree = parse(source).or_else(|refusal| match Tree::parse_list(source, Dialect::Text) {
        Ok(list) if list.root().child_count() > 1 => Ok(list),
        _ => Err(refusal),
    })?;
    let value = tree
        .root()
        .value()
        .map_err(|error| Refusal::at(source, &error))?;
    convert(&value).map_err(|cause| match (value, cause) {
        (Value::Sliced(slice, _), _) => wrong_kind(format!(
            "{value} is not {wanted}\nhelp: leave out the offset: {slice}"
        )),
        (_, Cause::WrongOperand) => wrong_kind(format!("{value} is not {wanted}")),
        _ => Refusal::new(
            ErrorKind::Algebra(cause),
            format!("{value} is not {wanted}\n{cause}"),
        ),
    })
}

fn wrong_kind(message: String) -> Refusal {
    Refusal::new(ErrorKind::Algebra(Cause::WrongOperand), message)
}
