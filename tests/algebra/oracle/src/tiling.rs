//! The post-conditions of composition, the complement, the divides and the products.

use std::collections::BTreeSet;

use crate::{Layout, Term, Tree, Verdict, require};

/// What a result must be, down to the parts whose own nesting is free.
#[derive(Clone)]
enum Expected {
    Offsets(Vec<i128>),
    Modes(Vec<Expected>),
}

impl Expected {
    /// The nesting of `inner`, with its offsets mapped through `outer`.
    fn composed(outer: &Layout, inner: &Layout) -> Result<Self, String> {
        let expected = match inner.shape {
            Tree::Tuple(_) => {
                let modes = inner.modes();
                let modes = modes.iter().map(|mode| Self::composed(outer, mode));
                Self::Modes(modes.collect::<Result<_, _>>()?)
            }
            _ => Self::Offsets(outer.after(inner)),
        };
        require(
            expected.offsets() == outer.after(inner),
            "A(B(i)) is a sum over B's modes",
        )?;
        Ok(expected)
    }

    fn unchanged(layout: &Layout) -> Self {
        Self::composed(&Layout::leaf(1, 1), layout).expect("the identity composes with anything")
    }

    fn tables(&self) -> Vec<&[i128]> {
        match self {
            Self::Offsets(table) => vec![table],
            Self::Modes(modes) => modes.iter().flat_map(Self::tables).collect(),
        }
    }

    fn offsets(&self) -> Vec<i128> {
        self.tables()
            .iter()
            .fold(vec![0], |faster, table| sums(&faster, table))
    }

    /// `result` nests as expected and has the expected offsets.
    fn matches(&self, result: &Layout) -> Verdict {
        match self {
            Self::Offsets(table) => require(result.offsets() == *table, "R(i) = A(B(i))"),
            Self::Modes(modes) => {
                let nests =
                    matches!(&result.shape, Tree::Tuple(shape) if shape.len() == modes.len());
                require(nests, "R has the expected modes")?;
                modes
                    .iter()
                    .zip(result.modes())
                    .try_for_each(|(mode, part)| mode.matches(&part))
            }
        }
    }

    /// `result` has the expected offsets, however it nests.
    fn matches_flat(&self, result: &Layout) -> Verdict {
        let mut leaves = result.leaves().into_iter();
        for table in self.tables() {
            let mut offsets = vec![0];
            while offsets.len() < table.len() {
                let (extent, stride) = leaves.next().ok_or("R is too small")?;
                offsets = sums(&offsets, &Layout::leaf(extent, stride).offsets());
            }
            require(offsets == table, "R(i) = A(B(i))")?;
        }
        require(leaves.all(|(extent, _)| extent == 1), "R is too large")
    }
}

pub(crate) fn sums(faster: &[i128], slower: &[i128]) -> Vec<i128> {
    slower
        .iter()
        .flat_map(|b| faster.iter().map(move |a| a + b))
        .collect()
}

/// Whether copies of `image` at distinct `starts` never meet.
fn copies_are_disjoint(image: &BTreeSet<i128>, starts: &BTreeSet<i128>) -> bool {
    let mut seen = BTreeSet::new();
    starts
        .iter()
        .all(|start| image.iter().all(|offset| seen.insert(start + offset)))
}

pub(crate) fn ceil_div(a: i128, b: i128) -> i128 {
    (a + b - 1) / b
}

/// The complement by its textbook formula, which the laws that use it then put to the test.
fn starts(block: &Layout, cotarget: &[i128]) -> Result<Layout, String> {
    let mut leaves = block.leaves();
    leaves.retain(|&(extent, stride)| extent > 1 && stride != 0);
    leaves.sort_by_key(|&(_, stride)| stride);
    let (mut modes, mut span) = (Vec::new(), 1);
    for (extent, stride) in leaves {
        require(stride >= span, "the block has a complement")?;
        modes.push(Layout::leaf(stride / span, span));
        span = extent * stride;
    }
    let (mut repeats, mut divisor) = (1, span);
    for &extent in cotarget {
        (repeats, divisor) = (
            repeats * ceil_div(extent, divisor),
            ceil_div(divisor, extent),
        );
    }
    modes.push(Layout::leaf(repeats, span));
    modes.retain(|mode| mode.size() > 1);
    Ok(if modes.is_empty() {
        Layout::leaf(1, 0)
    } else {
        Layout::join(&modes)
    })
}

pub(crate) fn complement(a: &Layout, cotarget: &Tree, result: &Layout) -> Verdict {
    let offsets = result.offsets();
    require(offsets.is_sorted_by(|a, b| a < b), "R ascends")?;
    require(
        copies_are_disjoint(&a.image(), &result.image()),
        "A(j) + R(i) are distinct",
    )?;
    let expected = starts(&a.unswizzled(), &cotarget.leaves())?;
    require(
        offsets == expected.offsets(),
        "R fills the gaps, then repeats over the cotarget",
    )
}

/// The extents of the fewest modes that give the offsets of `layout`.
pub(crate) fn fewest_extents(layout: &Layout) -> Vec<i128> {
    let (mut offsets, mut extents) = (layout.offsets(), Vec::new());
    while offsets.len() > 1 {
        let run = (0..offsets.len())
            .take_while(|&i| offsets[i] == i as i128 * offsets[1])
            .count();
        extents.push(run as i128);
        offsets = offsets.into_iter().step_by(run).collect();
    }
    extents
}

type Halves = Result<[Expected; 2], String>;

fn divide(a: &Layout, b: &Layout) -> Halves {
    let rest = starts(b, &fewest_extents(a))?;
    let both = Layout::join(&[b.clone(), rest.clone()]);
    let tiled = both.image();
    require(
        (0..a.size()).all(|i| tiled.contains(&i)),
        "every element lies in a tile",
    )?;
    let halves = [Expected::composed(a, b)?, Expected::Offsets(a.after(&rest))];
    let adds_up = Expected::Modes(halves.to_vec()).offsets() == a.after(&both);
    require(adds_up, "R(i,j) = A(B(i) + B*(j))").map(|()| halves)
}

fn product(a: &Layout, b: &Layout) -> Halves {
    let positions = b.image();
    let cosize = positions.last().unwrap() - positions.first().unwrap() + 1;
    let starts = starts(a, &[a.size() * cosize])?;
    let places: BTreeSet<_> = starts.after(b).into_iter().collect();
    let apart = places.len() == positions.len() && copies_are_disjoint(&a.image(), &places);
    require(apart, "copies overlap only where B does")?;
    Ok([Expected::unchanged(a), Expected::composed(&starts, b)?])
}

/// The tiled modes with their entries, and the untiled modes.
type Paired = (Vec<(Layout, Term)>, Vec<Layout>);

/// The modes of `a` that a by-mode tiler reaches, each with its entry, and those that it leaves.
fn pair_up(a: &Layout, entries: Vec<Term>) -> Result<Paired, String> {
    let mut modes = a.modes();
    require(
        entries.len() <= modes.len(),
        "the tiler has no more modes than A",
    )?;
    let untiled = modes.split_off(entries.len());
    Ok((modes.into_iter().zip(entries).collect(), untiled))
}

fn composed(a: &Layout, tiler: &Term) -> Result<Expected, String> {
    match (tiler, tiler.entries()) {
        (Term::Tree(Tree::Free), _) => Ok(Expected::unchanged(a)),
        (_, None) => Expected::composed(a, &tiler.layout()),
        (_, Some(entries)) => {
            let (pairs, _) = pair_up(a, entries)?;
            let modes = pairs.iter().map(|(mode, entry)| composed(mode, entry));
            Ok(Expected::Modes(modes.collect::<Result<_, _>>()?))
        }
    }
}

/// The logical form, and the two halves of the zipped form.
fn tiled(
    a: &Layout,
    tiler: &Term,
    split: fn(&Layout, &Layout) -> Halves,
) -> Result<[Expected; 3], String> {
    match (tiler, tiler.entries()) {
        (Term::Tree(Tree::Free), _) => Ok([
            Expected::unchanged(a),
            Expected::unchanged(a),
            Expected::Offsets(vec![0]),
        ]),
        (_, None) => {
            let [first, second] = split(a, &tiler.layout())?;
            Ok([
                Expected::Modes(vec![first.clone(), second.clone()]),
                first,
                second,
            ])
        }
        (_, Some(entries)) => {
            let (pairs, untiled) = pair_up(a, entries)?;
            let mut forms = [Vec::new(), Vec::new(), Vec::new()];
            for (mode, entry) in pairs {
                for (form, part) in forms.iter_mut().zip(tiled(&mode, &entry, split)?) {
                    form.push(part);
                }
            }
            for form in [0, 2] {
                forms[form].extend(untiled.iter().map(Expected::unchanged));
            }
            Ok(forms.map(Expected::Modes))
        }
    }
}

/// The offsets of a tile, and those of each mode of the grid of tiles, before any swizzle.
pub(crate) fn tile_and_grid(
    a: &Layout,
    tiler: &Term,
) -> Result<(Vec<i128>, Vec<Vec<i128>>), String> {
    let [_, tile, grid] = tiled(&a.unswizzled(), tiler, divide)?;
    let modes = match grid {
        Expected::Modes(modes) => modes,
        whole => vec![whole],
    };
    Ok((
        tile.offsets(),
        modes.iter().map(Expected::offsets).collect(),
    ))
}

fn padded(layout: &Layout, rank: usize) -> Layout {
    let mut modes = layout.modes();
    modes.resize(rank, Layout::leaf(1, 0));
    Layout::join(&modes)
}

fn interleaved(block: &Layout, grid: &Layout, raked: bool, result: &Layout) -> Verdict {
    let rank = block.modes().len().max(grid.modes().len());
    let mut halves = product(&padded(block, rank), &padded(grid, rank))?;
    halves.rotate_left(usize::from(raked));
    let [Expected::Modes(first), Expected::Modes(second)] = halves else {
        unreachable!("padding makes tuples");
    };
    require(result.modes().len() == rank, "R has the greater rank")?;
    for (pair, mode) in first.into_iter().zip(second).zip(result.modes()) {
        require(mode.modes().len() == 2, "each mode of R is a pair")?;
        pair.0.matches_flat(&mode.modes()[0])?;
        pair.1.matches_flat(&mode.modes()[1])?;
    }
    Ok(())
}

fn tile_to_shape(block: &Layout, operands: &[Term], result: &Layout) -> Verdict {
    let sizes = |shape: &Tree| shape.modes().iter().map(Tree::size).collect::<Vec<_>>();
    let target = sizes(&operands[0].tree());
    require(sizes(&result.shape) == target, "R has the target's extents")?;
    let extents = sizes(&padded(block, target.len()).shape);
    let counts = Tree::flat(
        target
            .iter()
            .zip(extents)
            .map(|(target, block)| target / block),
    );
    let order = operands.get(1).map_or(Tree::Int(0), Term::tree);
    let grid = Layout::ordered(&counts, &order).ok_or("the order fits the shape")?;
    interleaved(block, &grid, false, result)
}

/// Judges a composition, divide or product, whose layouts have lost their common swizzle.
pub(crate) fn judge(name: &str, a: &Layout, rest: &[Term], result: &Layout) -> Verdict {
    let (grouping, split): (_, fn(&Layout, &Layout) -> Halves) = match name.split_once('_') {
        None => return composed(a, &rest[0])?.matches(result),
        Some(("tile", _)) => return tile_to_shape(a, rest, result),
        Some((kind @ ("blocked" | "raked"), _)) => {
            return interleaved(a, &rest[0].layout(), kind == "raked", result);
        }
        Some((grouping, "divide")) => (grouping, divide),
        Some((grouping, _)) => (grouping, product),
    };
    let [logical, first, second] = tiled(a, &rest[0], split)?;
    if grouping == "tiled" {
        first.matches(&result.modes()[0])?;
    }
    let zipped = Expected::Modes(vec![first, second]);
    match grouping {
        "logical" => logical.matches(result),
        "zipped" => zipped.matches(result),
        _ => zipped.matches_flat(result),
    }
}

/// Whether tiles cover each index of `shape` exactly once.
pub(crate) fn evenly_divides(shape: &Tree, tiler: &Term) -> bool {
    match (tiler, tiler.entries()) {
        (Term::Tree(Tree::Free), _) => true,
        (_, Some(entries)) => {
            entries.len() <= shape.modes().len()
                && shape
                    .modes()
                    .iter()
                    .zip(&entries)
                    .all(|(mode, entry)| evenly_divides(mode, entry))
        }
        (_, None) => starts(&tiler.layout(), &shape.leaves()).is_ok_and(|rest| {
            let mut covered = Layout::join(&[tiler.layout(), rest]).offsets();
            covered.sort_unstable();
            covered.into_iter().eq(0..shape.size())
        }),
    }
}
