//! What the layouts of any atom must satisfy.

use super::numbering::{Flaw, flaw, is_static, position};
use crate::algebra::coalesce::filter_zeros;
use crate::algebra::complement::complement_within;
use crate::algebra::image::span;
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind, IntTuple};

pub(super) const fn malformed(name: &Text, cause: &Text) -> Error {
    Error::new(
        ErrorKind::Tiling,
        &text![name, " is not a well-formed atom"],
        cause,
    )
}

/// Copies of the atom must be able to fill the gaps between its ids.
pub(super) const fn check_thread_ids(ids: &DynLayout) -> Result<(), Text> {
    let tiles = ids.swizzle().is_none()
        && is_static(ids)
        && filter_zeros(ids).size() == ids.size()
        && matches!(complement_within(ids, &IntTuple::int(1)), Ok(gaps) if gaps.first_hole.is_none());
    if tiles {
        Ok(())
    } else {
        Err(text![
            "its thread ids ",
            ids,
            " must be distinct, with each stride a multiple of the span below it"
        ])
    }
}

/// Strides of 0 may give an element to several threads; the rest must cover each exactly once.
pub(super) const fn check_thread_values(
    layout: &DynLayout,
    threads: i64,
    size: i64,
) -> Result<(), Text> {
    if layout.swizzle().is_some()
        || !is_static(layout)
        || !layout.shape().is_tuple()
        || layout.rank() != 2
    {
        return Err(text![
            "must have two static modes, (thread,value), and no swizzle"
        ]);
    }
    if layout.mode(0).size() != threads {
        return Err(text![
            "has ",
            layout.mode(0).size(),
            " threads, and the atom has ",
            threads
        ]);
    }
    let values = layout.mode(1);
    if filter_zeros(&values).size() < values.size() {
        return Err(text![
            "has a value stride of 0, so a thread would hold an element twice"
        ]);
    }
    let distinct = filter_zeros(layout);
    Err(match flaw(&distinct) {
        None if distinct.size() == size => return Ok(()),
        Some(Flaw::Negative { id, .. }) => text!["reaches index ", id],
        _ if span(layout) >= size => text![
            "reaches index ",
            span(layout),
            ", and the operand has ",
            size
        ],
        Some(Flaw::Shared { first, second, id }) => text![
            "gives index ",
            id,
            " to both ",
            &position(first, &distinct),
            " and ",
            &position(second, &distinct)
        ],
        Some(Flaw::Skipped { id }) => text!["gives index ", id, " of ", size, " to no thread"],
        None => text!["covers ", distinct.size(), " of the ", size, " indices"],
    })
}
