//! The vectors that two layouts share, by brute force.

use std::collections::BTreeMap;

use crate::{Layout, Verdict, is_layout, require};

/// The offsets in both layouts of each coordinate that both have.
fn shared(a: &Layout, b: &Layout) -> Vec<(i128, i128)> {
    b.offsets().into_iter().zip(a.offsets()).collect()
}

/// Whether the pairs of offsets fall into runs of `width` that ascend by 1 in both.
fn falls_into_runs(pairs: &[(i128, i128)], width: i128) -> bool {
    let mut left = BTreeMap::new();
    for pair in pairs {
        *left.entry(*pair).or_insert(0) += 1;
    }
    while let Some(((x, y), count)) = left.pop_first() {
        for step in (1..width).filter(|_| count > 0) {
            match left.get_mut(&(x + step, y + step)) {
                Some(next) if *next >= count => *next -= count,
                _ => return false,
            }
        }
    }
    true
}

pub(crate) fn common_vector(a: &Layout, b: &Layout, width: i128) -> Verdict {
    let pairs = shared(a, b);
    require(
        falls_into_runs(&pairs, width),
        "the shared coordinates fall into runs that are adjacent in both",
    )?;
    // Otherwise a longer run may come about by coincidence.
    let nests = |layout: &Layout| {
        let mut leaves = layout.leaves();
        leaves.retain(|(extent, _)| *extent > 1);
        leaves.sort_by_key(|(_, stride)| *stride);
        let ends = [1].into_iter().chain(leaves.iter().map(|(n, d)| n * d));
        layout.swizzle.is_none() && leaves.iter().zip(ends).all(|((_, d), end)| *d >= end)
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let ends_cleanly = is_layout(&ours) && is_layout(&theirs);
    let is_widest = || (width + 1..=pairs.len() as i128).all(|n| !falls_into_runs(&pairs, n));
    require(
        !nests(a) || !nests(b) || !ends_cleanly || is_widest(),
        "no wider vector does",
    )
}

pub(crate) fn common_layout(a: &Layout, b: &Layout, result: &Layout) -> Verdict {
    for layout in [a, b] {
        let offsets = layout.after(result);
        require(
            offsets.windows(2).all(|pair| pair[1] == pair[0] + 1),
            "A(R(i)) = A(0) + i, and so for B",
        )?;
    }
    common_vector(a, b, result.size())
}
