//! Which tile of a divide each element falls in.

use cute_types_core::internal::TilerView;
use cute_types_core::{DynLayout, Tiler};

use super::{MAX_CELLS, too_large};
use crate::refusal::Refusal;

/// The most elements of all tiles, which may overhang the layout.
const MAX_COVERED: i64 = 4 * MAX_CELLS;

/// For each index of `layout`, its tile: the index in the second mode of `zipped_divide`.
pub fn of(layout: &DynLayout, tiler: &Tiler) -> Result<Vec<usize>, Refusal> {
    layout.zipped_divide(tiler)?;
    let mut tile_of_index = vec![0; layout.size() as usize];
    number_tiles(layout, tiler, &mut tile_of_index)?;
    Ok(tile_of_index)
}

/// Gives the number of tiles. Each mode is cut on its own, so that a tile which overhangs one does
/// not spill into the next.
fn number_tiles(layout: &DynLayout, tiler: &Tiler, tiles: &mut [usize]) -> Result<usize, Refusal> {
    let entries = match tiler.view() {
        TilerView::Keep => return Ok(1),
        TilerView::ByMode(entries) => entries,
        TilerView::Extent(_) | TilerView::Layout(_) => return number_in_one_mode(tiler, tiles),
    };
    let (mut weight, mut count) = (1, 1);
    for index in 0..layout.rank() {
        let mode = layout.mode(index);
        let entry = if index < entries {
            tiler.mode(index)
        } else {
            Tiler::shape(&1.into())?
        };
        let mut along = vec![0; mode.size() as usize];
        let along_count = number_tiles(&mode, &entry, &mut along)?;
        for (element, tile) in tiles.iter_mut().enumerate() {
            *tile += count * along[element / weight % along.len()];
        }
        (weight, count) = (weight * along.len(), count * along_count);
    }
    Ok(count)
}

fn number_in_one_mode(tiler: &Tiler, tiles: &mut [usize]) -> Result<usize, Refusal> {
    let indices = DynLayout::column_major(&(tiles.len() as i64).into())?;
    let divided = indices.zipped_divide(tiler)?.filter_zeros()?;
    if divided.size() > MAX_COVERED {
        let what = format!("the divide by {tiler}");
        let size = format!("{} elements", divided.size());
        return Err(too_large(what, size, MAX_COVERED, "take a smaller tile"));
    }
    let tile_size = divided.mode(0).size();
    for position in 0..divided.size() {
        if let Some(tile) = divided
            .get(position)
            .and_then(|index| tiles.get_mut(index as usize))
        {
            *tile = (position / tile_size) as usize;
        }
    }
    Ok(divided.mode(1).size() as usize)
}
