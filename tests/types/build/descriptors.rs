//! The descriptor vectors through the macros, and those tiles and their near misses as bounds.

use cute_types_core::DynLayout;
use cute_types_core::hardware::ElementType;
use cute_types_core::notation::{Dialect, Tree};
use cute_types_oracle::{Dice, Scale};
use cute_types_vectors::{Case, Outcome, read, topic};

use crate::write;

/// One of the tile's strides or extents, or its swizzle, changed a little.
fn perturbed(tile: &DynLayout, dice: &mut Dice) -> Option<DynLayout> {
    let mut parts = [*tile.shape(), *tile.stride()];
    let (part, leaf) = (dice.below(3).min(1), dice.below(parts[0].leaf_count()));
    let old = parts[part].leaf(leaf);
    parts[part].set_leaf(
        leaf,
        [old * 2, old / 2, old + 8, old + 1, old << 9, -old, old][dice.below(7)],
    );
    let layout = DynLayout::new(&parts[0], &parts[1]).ok()?;
    match tile.swizzle() {
        Some(swizzle) if !dice.one_in(8) => layout
            .swizzled(swizzle, [0, 0, 0, 4, 64][dice.below(5)])
            .ok(),
        _ => Some(layout),
    }
}

fn bound(name: &str, tile: &DynLayout, element: ElementType, major: &str) -> String {
    let call = format!("{name}({tile}, {element}, {major})");
    let element = match element {
        ElementType::I8 | ElementType::U8 | ElementType::F32 => element.to_string(),
        _ => format!("element::{element:?}"),
    };
    let major = if major == "K" { "KMajor" } else { "MnMajor" };
    format!("({call:?}, {name}_verdict::<layout!({tile}), {element}, {major}, _>),\n")
}

pub fn write_all(seed: u64, rounds: u64) {
    let files = ["descriptors", "instruction_descriptors"];
    let cases: Vec<Case> = files
        .into_iter()
        .flat_map(read)
        .chain(topic("corrections", "extent"))
        .collect();
    let (mut through_macros, mut bounds) = (Vec::new(), Vec::new());
    let mut dice = Dice::from_seed(seed, Scale::Small);
    for (index, Case { expr, outcome }) in cases.iter().enumerate() {
        let (name, operands) = expr.split_once('(').unwrap();
        let tree = Tree::parse(expr, Dialect::Text).unwrap();
        let operand = |index| tree.root().child(index).text();
        let takes_tile = tree.root().child_count() == 3;
        if let Outcome::Expect(bits) = outcome {
            through_macros.push(format!(
                "({expr:?}, {name}!({operands}.bits() as u64, {bits}),\n"
            ));
            if takes_tile && index % 4 == 0 {
                let aliased = format!(
                    "{{ type Tile = layout!({}); {name}!(Tile, {}, {}) }}",
                    operand(0),
                    operand(1),
                    operand(2)
                );
                through_macros.push(format!("({expr:?}, {aliased}.bits(), {bits}),\n"));
            }
        }
        let (true, Ok(tile), Ok(element)) = (
            takes_tile,
            tree.root().child(0).layout(),
            operand(1).parse(),
        ) else {
            continue;
        };
        bounds.push(bound(name, &tile, element, operand(2)));
        for _ in 0..rounds.div_ceil(3) {
            bounds.extend(
                perturbed(&tile, &mut dice).map(|tile| bound(name, &tile, element, operand(2))),
            );
        }
    }
    write("descriptors", through_macros.into_iter());
    write("bounds", bounds.into_iter());
}
