//! Layouts that hand out ids, and so must give each of `0..size` exactly once.

use crate::algebra::coordinate::idx2crd;
use crate::modes::Modes;
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind, IntTuple};

/// Far more than any hardware has, and few enough that no product of counts overflows.
pub(super) const MOST_IDS: i64 = 1 << 20;

/// Why a layout is no bijection onto `0..size`. Positions are indices into it.
pub(super) enum Flaw {
    Shared { first: i64, second: i64, id: i64 },
    Skipped { id: i64 },
    Negative { position: i64, id: i64 },
}

pub(super) const fn flaw(layout: &DynLayout) -> Option<Flaw> {
    let sorted = Modes::coalesced(layout).sorted();
    let mut next = 1;
    each!(i in 0, sorted.len => {
        let (id, position) = (sorted.at[i].stride, sorted.at[i].weight);
        if id < 0 {
            return Some(Flaw::Negative { position, id });
        }
        if id > next {
            return Some(Flaw::Skipped { id: next });
        }
        if id < next {
            // The finer modes count `0..next` in mixed radix, so they reach this id too.
            let mut other = 0;
            each!(j in 0, i => {
                other += id / sorted.at[j].stride % sorted.at[j].extent * sorted.at[j].weight;
            });
            let (first, second) = if other < position { (other, position) } else { (position, other) };
            return Some(Flaw::Shared { first, second, id });
        }
        next *= sorted.at[i].extent;
    });
    None
}

/// The bijection of `shape` whose leaves run in the order of the strides of `like`. Leaves of
/// stride 0 run slowest.
pub(super) const fn renumbered(shape: &IntTuple, like: &IntTuple) -> DynLayout {
    let mut stride = *shape;
    each!(i in 0, shape.leaf_count() => {
        let mut step = (shape.leaf(i) > 1) as i64;
        each!(j in 0, shape.leaf_count() => {
            let (mine, theirs) = (pace(like.leaf(i)), pace(like.leaf(j)));
            if theirs < mine || theirs == mine && j < i {
                step *= shape.leaf(j);
            }
        });
        stride.set_leaf(i, step);
    });
    DynLayout::from_parts(*shape, stride)
}

const fn pace(stride: i64) -> u64 {
    stride.unsigned_abs().wrapping_sub(1)
}

/// The coordinate of a position in `layout`, as text.
pub(super) const fn position(index: i64, layout: &DynLayout) -> Text {
    match idx2crd(&IntTuple::int(index), layout.shape()) {
        Ok(coordinate) => text![&coordinate],
        Err(_) => text![index],
    }
}

/// Refuses unless `layout` gives each `item`, such as "warp", one id.
pub(super) const fn check(layout: &DynLayout, item: &str) -> Result<(), Error> {
    if layout.size() > MOST_IDS {
        let cause = text![
            "it has ",
            layout.size(),
            " positions, and the limit is ",
            MOST_IDS
        ];
        return Err(Error::new(
            ErrorKind::Range,
            &text!["the ", item, " layout ", layout, " is too large"],
            &cause,
        ));
    }
    tri!(layout.check_offsets());
    let is_plain = layout.swizzle().is_none() && is_static(layout);
    let cause = match flaw(layout) {
        _ if !is_plain => text!["it must have no swizzle and no `?`"],
        None => return Ok(()),
        Some(Flaw::Shared { first, second, id }) => text![
            "positions ",
            &position(first, layout),
            " and ",
            &position(second, layout),
            " collide: both are ",
            item,
            " ",
            id
        ],
        Some(Flaw::Skipped { id }) => text!["no position is ", item, " ", id],
        Some(Flaw::Negative {
            position: index,
            id,
        }) => {
            text!["position ", &position(index, layout), " is ", item, " ", id]
        }
    };
    let headline = text![
        "the ",
        item,
        " layout ",
        layout,
        " is not a bijection onto 0 to ",
        layout.size() - 1
    ];
    let error = Error::new(ErrorKind::Tiling, &headline, &cause);
    if !is_static(layout) {
        return Err(error);
    }
    Err(error.with_fix(
        &text!["number them in the same order, each once"],
        &text![&renumbered(layout.shape(), layout.stride())],
    ))
}

pub(super) const fn is_static(layout: &DynLayout) -> bool {
    layout.shape().is_known() && layout.stride().is_known_stride()
}
