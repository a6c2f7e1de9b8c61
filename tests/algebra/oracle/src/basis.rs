//! Judges layouts with basis strides by the laws of integer layouts. Each axis becomes a power of
//! 2^32, so that a coordinate is one large integer whose entries never carry into each other.

use std::fmt::{self, Display, Formatter};

use crate::calls::subject_position;
use crate::{Dice, Layout, Term, Tree, Verdict, judge, parse, require};

/// The operations that take or give basis strides.
pub const OPERATIONS: &[&str] = &[
    "make_identity_layout",
    "size",
    "shape",
    "stride",
    "flatten",
    "coalesce",
    "filter",
    "filter_zeros",
    "nullspace",
    "get",
    "select",
    "take",
    "group",
    "composition",
    "logical_divide",
    "zipped_divide",
    "tiled_divide",
    "flat_divide",
    "crd2idx",
    "slice",
    "slice_and_offset",
    "reverse",
    "remove",
    "dice",
    "domain_offset",
    "local_tile",
    "local_partition",
];

/// The three axes of a coordinate, each with its outermost index first.
type Axes = [&'static [usize]; 3];

const PROFILES: [Axes; 3] = [
    [&[0], &[1], &[2]],
    [&[0], &[1, 0], &[1, 1]],
    [&[0, 1], &[2], &[0, 0, 1]],
];

fn weight(axis: usize) -> i128 {
    1 << (30 + 32 * axis)
}

fn suffix(path: &[usize]) -> String {
    path.iter().rev().map(|mode| format!("@{mode}")).collect()
}

/// A call whose first layout has basis strides. It prints in the notation.
pub struct Call {
    /// With large integers for the basis strides.
    lowered: Term,
    axes: Axes,
}

impl Call {
    /// A random call of `name`, if its operands have a stride other than 0 to turn.
    pub fn new(dice: &mut Dice, name: &str) -> Option<Self> {
        let axes = PROFILES[dice.below(PROFILES.len())];
        if name == "make_identity_layout" {
            let lowered = Term::call(name, &[Term::Tree(dice.layout().shape)]);
            return Some(Self { lowered, axes });
        }
        let Term::Call(_, mut operands) = dice.call(name) else {
            return None;
        };
        let Term::Layout(layout) = &mut operands[subject_position(name)] else {
            return None;
        };
        // Neighbours often share an axis, so that they merge.
        let mut axis = 0;
        let mut strides = layout.stride.leaves().into_iter().map(|scale| {
            axis = (axis + dice.below(2)) % axes.len();
            scale * weight(axis)
        });
        *layout = Layout::new(layout.shape.clone(), layout.stride.refill(&mut strides));
        let moves = layout.stride.leaves().iter().any(|stride| *stride != 0);
        moves.then(|| Self {
            lowered: Term::call(name, &operands),
            axes,
        })
    }

    /// Whether `result`, as printed, is a right answer.
    pub fn judge(&self, result: &str) -> Verdict {
        let Term::Call(name, operands) = &self.lowered else {
            unreachable!("`new` makes a call");
        };
        if name == "make_identity_layout" {
            let shape = operands[0].tree();
            let expected = format!("{shape}:{}", unit_vectors(&shape, &[]));
            return require(result == expected, &format!("the result is {expected}"));
        }
        let lowered = map_numbers(result, |number| match number.split_once('@') {
            Some((scale, _)) => {
                let axis = self
                    .axes
                    .iter()
                    .position(|axis| suffix(axis) == number[scale.len()..]);
                let scale: i128 = scale.parse().expect("a scale");
                (scale * weight(axis.expect("an axis of the operand"))).to_string()
            }
            None => number.to_owned(),
        });
        let result = match (name.as_str(), parse(&lowered)) {
            ("crd2idx", coordinate) => self.packed(&coordinate)?,
            (
                "slice_and_offset" | "domain_offset" | "local_tile" | "local_partition",
                Term::List(pair),
            ) => Term::List(vec![pair[0].clone(), self.packed(&pair[1])?]),
            (_, result) => result,
        };
        judge(&self.lowered, &result)
    }

    fn packed(&self, coordinate: &Term) -> Result<Term, String> {
        let coordinate = coordinate.tree();
        require(coordinate.depth() > 0, "a coordinate is a tuple")?;
        let entries = self.axes.map(|path| {
            let entry = path
                .iter()
                .try_fold(&coordinate, |tuple, mode| match tuple {
                    Tree::Tuple(modes) => modes.get(*mode),
                    _ => None,
                });
            entry.map_or(0, |entry| entry.leaves()[0])
        });
        let moved = |entries: &[i128]| entries.iter().filter(|entry| **entry != 0).count();
        require(
            moved(&entries) == moved(&coordinate.leaves()),
            "the other entries are 0",
        )?;
        Ok(Term::int(
            (0..entries.len())
                .map(|axis| entries[axis] * weight(axis))
                .sum(),
        ))
    }
}

fn unit_vectors(shape: &Tree, path: &[usize]) -> String {
    let Tree::Tuple(modes) = shape else {
        return format!("1{}", suffix(path));
    };
    let modes = modes.iter().enumerate();
    let strides: Vec<_> = modes
        .map(|(index, mode)| unit_vectors(mode, &[path, &[index]].concat()))
        .collect();
    format!("({})", strides.join(","))
}

/// Rewrites each number of `text`, with its sign and its axis.
fn map_numbers(text: &str, rewrite: impl Fn(&str) -> String) -> String {
    let ends = |c: char| !c.is_alphanumeric() && c != '-' && c != '@';
    let pieces = text.split_inclusive(ends).map(|piece| {
        let word = piece.trim_end_matches(ends);
        rewrite(word) + &piece[word.len()..]
    });
    pieces.collect()
}

impl Display for Call {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&map_numbers(&self.lowered.to_string(), |word| {
            let stride = word.parse::<i128>().unwrap_or(0);
            match (0..self.axes.len()).rfind(|axis| stride.abs() >= weight(*axis)) {
                Some(axis) => format!("{}{}", stride / weight(axis), suffix(self.axes[axis])),
                None => word.to_owned(),
            }
        }))
    }
}
