//! Every composition of small layouts.

use cute_types_core::DynLayout;
use cute_types_core::internal::{Operation, Value};
use cute_types_oracle::{Layout, Tree, is_layout};

#[derive(Default, PartialEq, Debug)]
struct Tally {
    composed: u64,
    rightly_refused: u64,
    /// A composition exists, because two carries cancel.
    missed: u64,
}

/// Every flat layout of `rank` with extents in `2..=extent` and strides in `0..=stride`.
fn layouts(rank: u32, extent: i64, stride: i64) -> Vec<(Layout, Value)> {
    let leaves: Vec<_> = (2..=extent)
        .flat_map(|n| (0..=stride).map(move |d| (n, d)))
        .collect();
    let layout = |number: usize| {
        let chosen = (0..rank).map(|i| leaves[number / leaves.len().pow(i) % leaves.len()]);
        let (shape, stride): (Vec<_>, Vec<_>) = chosen.unzip();
        let value = Value::Layout(DynLayout::flat(&shape, &stride).unwrap());
        let [shape, stride] =
            [shape, stride].map(|list| Tree::flat(list.into_iter().map(i128::from)));
        (Layout::new(shape, stride), value)
    };
    (0..leaves.len().pow(rank)).map(layout).collect()
}

/// Whether a layout with modes of these `extents` has these `offsets`.
fn exists(offsets: &[i128], extents: &[i128]) -> bool {
    let Some((&extent, rest)) = extents.split_first() else {
        return true;
    };
    let first = &offsets[..extent as usize];
    let repeats = |run: &[i128]| run.iter().zip(first).all(|(at, step)| *at == run[0] + step);
    let starts: Vec<_> = offsets.iter().step_by(first.len()).copied().collect();
    is_layout(first) && offsets.chunks(first.len()).all(repeats) && exists(&starts, rest)
}

fn sweep(outers: &[(Layout, Value)], inners: &[(Layout, Value)]) -> Tally {
    let inners: Vec<_> = inners
        .iter()
        .map(|(b, value)| (b.offsets(), b.shape.leaves(), value))
        .collect();
    let mut tally = Tally::default();
    for (a, outer) in outers {
        let a = a.function();
        for (indices, extents, inner) in &inners {
            let offsets: Vec<_> = indices.iter().copied().map(&a).collect();
            let operands = [*outer, **inner];
            match Operation::Composition.attempt(&operands) {
                Ok(result) => {
                    let result = result.to_layout().unwrap();
                    let found = (0..result.size()).map(|i| i128::from(result.get(i).unwrap()));
                    let sizes = (0..result.rank()).map(|i| i128::from(result.mode(i).size()));
                    let is_right = found.eq(offsets) && sizes.eq(extents.iter().copied());
                    assert!(is_right, "{outer} o {inner} is not {result}");
                    tally.composed += 1;
                }
                Err(_) if exists(&offsets, extents) => {
                    let error = Operation::Composition.apply(&operands).unwrap_err();
                    assert!(!error.message().contains("no layout"), "{error}");
                    tally.missed += 1;
                }
                Err(_) => tally.rightly_refused += 1,
            }
        }
    }
    tally
}

#[test]
fn no_small_composition_is_wrong() {
    let tally = sweep(
        &layouts(3, 3, 3),
        &[layouts(1, 6, 6), layouts(2, 3, 3)].concat(),
    );
    assert_eq!(
        tally,
        Tally {
            composed: 26230,
            rightly_refused: 24252,
            missed: 206
        }
    );
}

#[test]
#[ignore = "takes minutes; gives the figures in docs/algebra.md"]
fn no_composition_of_the_wide_sweep_is_wrong() {
    let inners = [layouts(1, 12, 12), layouts(2, 4, 6)].concat();
    for (rank, extent, stride) in [(2, 8, 16), (3, 4, 6), (4, 3, 4)] {
        let tally = sweep(&layouts(rank, extent, stride), &inners);
        println!("rank {rank}, extents to {extent}, strides to {stride}: {tally:?}");
    }
}
