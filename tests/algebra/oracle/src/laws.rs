//! The post-condition of each operation.

use crate::tiling::{self, ceil_div, fewest_extents};
use crate::{Layout, Term, Tree, Verdict, common, parts, rearranged, require};

/// Whether `result` is a right answer to `call`, whose operands must be values.
pub fn judge(call: &Term, result: &Term) -> Verdict {
    let Term::Call(name, operands) = call else {
        return require(call == result, "a value is its own result");
    };
    if let Term::Layout(layout) = result {
        require(
            layout.shape.leaves().iter().all(|&extent| extent > 0),
            "extents are positive",
        )?;
    }
    let operands = &operands.iter().map(Term::normalised).collect::<Vec<_>>();
    match determined(name, operands) {
        Some(expected) => require(
            expected.normalised() == result.normalised(),
            &format!("the result is {expected}"),
        ),
        None => constrained(name, operands, result),
    }
}

/// The result of an operation whose post-condition leaves no choice.
fn determined(name: &str, operands: &[Term]) -> Option<Term> {
    let tree = |i: usize| operands[i].tree();
    let layout = |i: usize| operands[i].layout();
    let answer = |holds: bool| Term::Word(holds.to_string());
    Some(match name {
        "size" => Term::int(tree(0).size()),
        "rank" => Term::int(tree(0).modes().len() as i128),
        "depth" => Term::int(tree(0).depth() as i128),
        "shape" => Term::Tree(tree(0)),
        "stride" => Term::Tree(layout(0).stride),
        "product_each" => Term::Tree(Tree::flat(tree(0).modes().iter().map(Tree::size))),
        "round_up" => Term::Tree(round_up(&tree(0), &tree(1))?),
        "cosize" | "coshape" => Term::int(cosize(&layout(0))),
        "make_layout" => Term::Layout(match operands {
            [Term::Tree(shape)] => Layout::column_major(shape),
            [Term::Tree(shape), Term::Tree(stride)] => Layout::new(shape.clone(), stride.clone()),
            _ => Layout::join(&operands.iter().map(Term::layout).collect::<Vec<_>>()),
        }),
        "row_major" => Term::Layout(Layout::ordered(
            &tree(0),
            &tree(0).refill(&mut (0..99).rev()),
        )?),
        "make_ordered_layout" => Term::Layout(Layout::ordered(&tree(0), &tree(1))?),
        "filter_zeros" => match &operands[0] {
            Term::Layout(a) => Term::Layout(without_zeros(a)),
            _ => {
                let leaves = tree(0).leaves().into_iter();
                Term::Tree(tree(0).refill(&mut leaves.map(|leaf| if leaf == 0 { 1 } else { leaf })))
            }
        },
        "crd2idx" => Term::int(layout(1).function()(index_of(&tree(0), &tree(1))?)),
        "congruent" => answer(
            tree(0)
                .align(&tree(1))
                .and(tree(1).align(&tree(0)))
                .is_some(),
        ),
        "weakly_congruent" => answer(tree(0).align(&tree(1)).is_some()),
        "compatible" => answer(tree(0).compatible(&tree(1))),
        "evenly_divides" => answer(tiling::evenly_divides(&tree(0), &operands[1])),
        "is_injective" => answer(layout(0).image().len() as i128 == layout(0).size()),
        "is_bijective" => answer(layout(0).image().into_iter().eq(0..layout(0).size())),
        _ => return rearranged::result(name, operands),
    })
}

fn constrained(name: &str, operands: &[Term], result: &Term) -> Verdict {
    let (first, rest) = (&operands[0], &operands[1..]);
    let int = |i: usize| rest[i].tree().leaves()[0];
    match name {
        "idx2crd" => {
            let (shape, coordinate) = (rest[0].tree(), result.tree());
            require(
                shape.align(&coordinate).is_some(),
                "the coordinate nests as the shape",
            )?;
            let index = index_of(&coordinate, &shape).ok_or("the coordinate lies in the shape")?;
            require(
                Some(index) == index_of(&first.tree(), &shape),
                "both name one element",
            )
        }
        "local_tile" => parts::local_tile(&first.layout(), rest, result),
        "local_partition" => parts::local_partition(&first.layout(), rest, result),
        "domain_offset" => parts::domain_offset(&first.tree(), &rest[0].layout(), result),
        "coalesce" | "filter" if !matches!(first, Term::Layout(_)) => {
            require(matches!(result, Term::Tree(_)), "a shape stays a shape")?;
            under_one_swizzle(name, &first.layout(), rest, &result.layout())
        }
        "slice" | "slice_and_offset" => slice(&first.tree(), &rest[0].layout(), result),
        "shape_div" | "ceil_div" => quotient(
            &first.tree(),
            &rest[0].tree(),
            &result.tree(),
            name == "shape_div",
        ),
        "max_common_vector" => {
            let (a, b) = (first.layout(), rest[0].layout());
            common::common_vector(&a, &b, result.tree().size())
        }
        "crd2idx" | "make_ordered_layout" | "round_up" | "dice" => {
            Err("the tuple fits the shape".to_owned())
        }
        _ => {
            let (a, Term::Layout(result)) = (&first.layout(), result) else {
                return Err("the result is a layout".to_owned());
            };
            match name {
                "complement" => {
                    let cotarget = rest
                        .first()
                        .map_or(Tree::Int(cosize(&a.unswizzled())), Term::tree);
                    tiling::complement(a, &cotarget, result)
                }
                "right_inverse" => right_inverse(a, result),
                "left_inverse" => left_inverse(a, result),
                "nullspace" => nullspace(a, result),
                "max_common_layout" => common::common_layout(a, &rest[0].layout(), result),
                "make_layout_like" => parts::layout_like(a, result),
                "make_fragment_like" => parts::fragment_like(first, result),
                "composition" if matches!(&rest[0], Term::Layout(b) if b.swizzle.is_some()) => {
                    let b = rest[0].layout();
                    let holds =
                        b.shape.compatible(&result.shape) && result.offsets() == a.after(&b);
                    require(holds, "R(i) = A(B(i))")
                }
                "upcast" => recast(a, 1, result, int(0)),
                "downcast" => recast(a, int(0), result, 1),
                "recast_layout" => recast(a, int(0), result, int(1)),
                _ => under_one_swizzle(name, a, rest, result),
            }
        }
    }
}

/// The operations that act beneath a swizzle and leave it in place.
fn under_one_swizzle(name: &str, a: &Layout, rest: &[Term], result: &Layout) -> Verdict {
    require(
        result.unswizzled().under(a) == *result,
        "R keeps the swizzle and its offset",
    )?;
    let (a, result) = (a.unswizzled(), result.unswizzled());
    let profile = || rest.first().map_or(Tree::Int(1), Term::tree);
    match name {
        "coalesce" => simplified(&a, &profile(), &result, Layout::clone),
        "filter" => simplified(&a, &profile(), &result, without_zeros),
        _ => tiling::judge(name, &a, rest, &result),
    }
}

fn cosize(a: &Layout) -> i128 {
    let image = a.image();
    let least = if a.swizzle.is_some() {
        0
    } else {
        *image.first().unwrap()
    };
    image.last().unwrap() - least + 1
}

fn round_up(shape: &Tree, unit: &Tree) -> Option<Tree> {
    match (shape, unit) {
        (Tree::Int(extent), Tree::Int(unit)) => (*extent..).find(|n| n % unit == 0).map(Tree::Int),
        (Tree::Tuple(modes), Tree::Tuple(units)) if units.len() <= modes.len() => {
            let rounded = modes
                .iter()
                .zip(units)
                .map(|(mode, unit)| round_up(mode, unit));
            let others = modes[units.len()..].iter().cloned().map(Some);
            rounded
                .chain(others)
                .collect::<Option<_>>()
                .map(Tree::Tuple)
        }
        _ => None,
    }
}

pub(crate) fn without_zeros(a: &Layout) -> Layout {
    let mut extents = a
        .leaves()
        .into_iter()
        .map(|(extent, stride)| if stride == 0 { 1 } else { extent });
    Layout {
        shape: a.shape.refill(&mut extents),
        ..a.clone()
    }
}

fn simplified(a: &Layout, profile: &Tree, result: &Layout, kept: fn(&Layout) -> Layout) -> Verdict {
    let Tree::Tuple(profiles) = profile else {
        require(result.offsets() == kept(a).offsets(), "R(i) = A(i)")?;
        let extents = fewest_extents(result);
        let fewest = if extents.len() > 1 {
            Tree::flat(extents)
        } else {
            Tree::Int(result.size())
        };
        return require(result.shape == fewest, "R has the fewest modes");
    };
    let (modes, results) = (a.modes(), result.modes());
    require(
        modes.get(profiles.len()..) == results.get(profiles.len()..),
        "the other modes stay",
    )?;
    (0..profiles.len()).try_for_each(|i| simplified(&modes[i], &profiles[i], &results[i], kept))
}

/// The index of a coordinate in which `_` counts as 0, if it lies in `shape`.
pub(crate) fn index_of(coordinate: &Tree, shape: &Tree) -> Option<i128> {
    coordinate
        .align(shape)?
        .iter()
        .rev()
        .try_fold(0, |index, (digit, part)| {
            let digit = if let Tree::Int(digit) = digit {
                *digit
            } else {
                0
            };
            (0..part.size())
                .contains(&digit)
                .then(|| index * part.size() + digit)
        })
}

fn slice(coordinate: &Tree, a: &Layout, result: &Term) -> Verdict {
    let fixed = index_of(coordinate, &a.shape).ok_or("the coordinate lies in the shape")?;
    let (mut free, mut weight) = (Vec::new(), 1);
    for (digit, part) in coordinate.align(&a.shape).unwrap() {
        if *digit == Tree::Free {
            free.push(Layout::leaf(part.size(), weight));
        }
        weight *= part.size();
    }
    let (kept, offset) = match result {
        Term::List(pair) => (pair[0].layout(), pair[1].tree().leaves()[0]),
        _ if a.swizzle.is_some() => (result.layout(), 0),
        _ => (result.layout(), a.function()(fixed)),
    };
    let free = Layout::join(&free);
    let nests = if *coordinate == Tree::Free {
        kept == *a
    } else {
        free.shape.compatible(&kept.shape)
    };
    require(
        nests && kept.swizzle == a.swizzle,
        "R has the free modes and the swizzle",
    )?;
    let expected = free
        .offsets()
        .into_iter()
        .map(|i| fixed + i)
        .map(a.function());
    require(
        kept.offsets().iter().map(|at| at + offset).eq(expected),
        "R(i) + offset = A(c, i)",
    )
}

fn quotient(shape: &Tree, divisor: &Tree, result: &Tree, strict: bool) -> Verdict {
    require(
        shape.refill(&mut result.leaves().into_iter()) == *result,
        "R nests as A",
    )?;
    if let (Tree::Tuple(modes), Tree::Tuple(divisors)) = (shape, divisor) {
        return (0..modes.len()).try_for_each(|i| {
            quotient(
                &modes[i],
                divisors.get(i).unwrap_or(&Tree::Int(1)),
                &result.modes()[i],
                strict,
            )
        });
    }
    let mut before = 1;
    for (extent, left) in shape.leaves().into_iter().zip(result.leaves()) {
        let step = ceil_div(divisor.size(), before);
        require(
            left as usize == (0..extent).step_by(step as usize).count(),
            "R counts the steps",
        )?;
        require(
            !strict || extent % step == 0 || step % extent == 0,
            "nothing is rounded",
        )?;
        before *= extent;
    }
    Ok(())
}

fn right_inverse(a: &Layout, result: &Layout) -> Verdict {
    require(
        a.after(result).into_iter().eq(0..result.size()),
        "A(R(i)) = i",
    )?;
    require(
        result.offsets().iter().all(|i| (0..a.size()).contains(i)),
        "R(i) is an index of A",
    )?;
    let (image, plain) = (a.image(), a.unswizzled().image());
    let one_way =
        a.swizzle.is_none() && image.len() as i128 == a.size() && plain.first() == Some(&0);
    require(
        !one_way || !plain.contains(&result.size()),
        "R is as large as can be",
    )
}

fn left_inverse(a: &Layout, result: &Layout) -> Verdict {
    require(
        a.offsets().iter().all(|at| (0..result.size()).contains(at)),
        "A(i) is an index of R",
    )?;
    let indices = result.after(a);
    require(
        indices.iter().all(|i| (0..a.size()).contains(i)),
        "R(A(i)) is an index of A",
    )?;
    require(
        indices.into_iter().map(a.function()).eq(a.offsets()),
        "A(R(A(i))) = A(i)",
    )
}

fn nullspace(a: &Layout, result: &Layout) -> Verdict {
    require(
        a.after(result).iter().all(|&at| at == a.function()(0)),
        "A(R(i)) = A(0)",
    )?;
    let repeats = a.size() / without_zeros(a).size();
    require(
        result.image().len() as i128 == repeats && result.size() == repeats,
        "R is whole",
    )
}

/// Both cover the same bits, as often each; a stride of -1 reads them downwards.
fn recast(a: &Layout, a_bits: i128, result: &Layout, result_bits: i128) -> Verdict {
    let same_nesting = a.shape.refill(&mut result.shape.leaves().into_iter()) == result.shape;
    require(same_nesting, "R nests as A")?;
    require(
        a.size() * a_bits == result.size() * result_bits,
        "R has as many bits as A",
    )?;
    let bits = |layout: &Layout, width: i128, direction: i128| {
        let starts = layout.offsets().into_iter().map(|offset| offset * width);
        let mut bits: Vec<_> = starts
            .flat_map(|start| (0..width).map(move |bit| start + direction * bit))
            .collect();
        bits.sort_unstable();
        bits
    };
    let same = |direction| bits(a, a_bits, direction) == bits(result, result_bits, direction);
    require(
        same(1) || a.stride.leaves().contains(&-1) && same(-1),
        "R covers the bits of A",
    )?;
    let (narrow, wide, ratio) = match a_bits < result_bits {
        true => (a, result, result_bits / a_bits),
        false => (result, a, a_bits / result_bits),
    };
    if a_bits.min(result_bits) == 1 && !a.stride.leaves().iter().any(|&stride| stride < 0) {
        let steps = narrow.shape.leaves().into_iter().zip(wide.shape.leaves());
        let (narrow_at, wide_at) = (narrow.function(), wide.function());
        let holds = (0..narrow.size()).all(|index| {
            let (mut rest, mut wide_index, mut weight) = (index, 0, 1);
            for ((fine, coarse), stride) in steps.clone().zip(narrow.stride.leaves()) {
                let per_vector = if fine == coarse { 1 } else { ratio / stride };
                (wide_index, weight) = (
                    wide_index + rest % fine / per_vector * weight,
                    weight * coarse,
                );
                rest /= fine;
            }
            narrow_at(index) / ratio == wide_at(wide_index)
        });
        require(
            holds,
            "each narrow element lies in the wide one at its coordinate",
        )?;
    }
    // Along a mode that is not resized, each step moves as far as it did.
    let mut leaves = a.leaves().into_iter().zip(result.leaves());
    let in_step = leaves.all(|((n, d), (m, e))| n != m || n == 1 || d * a_bits == e * result_bits);
    require(in_step, "R's modes step as A's do")
}
