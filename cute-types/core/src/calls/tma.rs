//! TMA copies of global tensors, and the multicast masks of a cluster.

use crate::hardware::{TmaCopy, multicast_mask};
use crate::int_tuple::TupleBuilder;
use crate::tiler::TilerView;
use crate::{DynLayout, Error, ErrorKind, IntTuple, MAX_LEAVES};

calls! {
    make_tma_copy(global: Pattern, shared: Layout, element: Element) -> TmaCopy = TmaCopy::new(&global, &shared, element);
    // As in C++, an integer here counts CTAs.
    shared_or_tiled as make_tma_copy(global: Pattern, shared: Layout, element: Element, tiler_or_ctas: Tiler) -> TmaCopy = {
        match tiler_or_ctas.view() {
            TilerView::Extent(ctas) => TmaCopy::multicast(&global, &shared, element, ctas),
            _ => TmaCopy::tiled(&global, &shared, element, &tiler_or_ctas, 1),
        }
    };
    tiled as make_tma_copy(global: Pattern, shared: Layout, element: Element, tiler: Tiler, ctas: Int) -> TmaCopy
        = TmaCopy::tiled(&global, &shared, element, &tiler, ctas);

    box_dim(copy: TmaCopy) -> Tuple = box_extents(copy);
    global_dim(copy: TmaCopy) -> Tuple = copy.global_dim();
    global_strides(copy: TmaCopy) -> Tuple = copy.global_strides();
    get_tma_tensor(copy: TmaCopy) -> Layout = Ok::<_, Error>(copy.tma_tensor());
    tma_partition(copy: TmaCopy, cta: Int, layout: Pattern) -> Part = copy.partition(cta, &layout);
    of_any_cta as tma_partition(copy: TmaCopy, layout: Pattern) -> Layout = any_part(copy, &layout);

    assert_tma_load(copy: TmaCopy, origin: Tuple) -> Holds = copy.check_load(tri!(narrowed(&origin)).split_at(origin.leaf_count()).0);
    assert_tma_store(copy: TmaCopy, origin: Tuple) -> Holds = copy.check_store(tri!(narrowed(&origin)).split_at(origin.leaf_count()).0);

    create_tma_multicast_mask(cluster: Layout, coordinate: Tuple, modes: Ints) -> Int
        = Ok::<_, Error>(tri!(multicast_mask(&cluster, &coordinate, modes.as_slice())) as i64);
}

const fn box_extents(copy: &TmaCopy) -> Result<IntTuple, Error> {
    let (extents, mut tuple) = (copy.box_dim(), TupleBuilder::new());
    each!(i in 0, extents.len() => { tuple.push_int(extents[i] as i64); });
    match tuple.finish() {
        Ok(tuple) => Ok(tuple),
        Err(_) => panic!("a box has 1 to 5 dimensions"),
    }
}

/// The layout that every CTA has, in which the offset of a swizzle is `?` if they differ in it.
const fn any_part(copy: &TmaCopy, layout: &DynLayout) -> Result<DynLayout, Error> {
    let part = tri!(copy.partition(0, layout)).0;
    Ok(match part.swizzle.is_some() && copy.ctas() > 1 {
        true => part.with_swizzle_unchecked(part.swizzle, DynLayout::RUN_TIME_OFFSET),
        false => part,
    })
}

const fn narrowed(origin: &IntTuple) -> Result<[i32; MAX_LEAVES], Error> {
    let mut entries = [0; MAX_LEAVES];
    each!(i in 0, origin.leaf_count() => {
        entries[i] = origin.leaf(i) as i32;
        if entries[i] as i64 != origin.leaf(i) || !origin.is_known() || origin.depth() > 1 {
            let cause = text!["that is a flat tuple of integers that fit 32 bits with their sign"];
            return Err(Error::new(ErrorKind::Range, &text![origin, " is not a coordinate of TMA"], &cause));
        }
    });
    Ok(entries)
}
