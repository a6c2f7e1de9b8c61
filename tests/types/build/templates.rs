//! Modules written twice, with `#[template]` and without.

use cute_types_core::notation::{Dialect, Kind, Node, Tree};

use crate::algebra::nested;
use crate::write;

/// A case that compares the alias `Whole` of the two.
fn twins(items: &str) -> String {
    let body = format!("{{ use cute_types::prelude::*; const UNIT: i64 = 1; {items} }}");
    format!(
        "{{ #[cute_types::template] mod with {body} #[allow(dead_code, unused_imports)] mod without {body}
        (type_name::<with::Whole>(), type_name::<without::Whole>(), {items:?}) }},\n"
    )
}

/// The notation of `node`. Each operand of a call goes into an alias among `items`, and some numbers
/// become const expressions.
fn spelled(node: Node<'_>, items: &mut Vec<String>) -> String {
    let (mut text, start) = (node.text().to_owned(), node.span().start);
    let mut children: Vec<_> = node.children().collect();
    children.sort_by_key(|child| child.span().start);
    // A swizzle and a basis stride are written with parts that are no nodes.
    for child in children
        .into_iter()
        .rev()
        .filter(|_| matches!(node.kind(), Kind::Call(_) | Kind::Tuple | Kind::Layout))
    {
        let operand = match (node.kind(), child.kind()) {
            (_, Kind::Int(number)) if number % 3 == 2 => format!("{{{number} * UNIT}}"),
            (
                Kind::Call(_),
                Kind::Call(_) | Kind::Tuple | Kind::List | Kind::Layout | Kind::Swizzled,
            ) => {
                let notation = spelled(child, items);
                items.push(format!("type A{} = shape!({notation});", items.len()));
                format!("A{}", items.len() - 1)
            }
            _ => spelled(child, items),
        };
        text.replace_range(
            child.span().start - start..child.span().end - start,
            &operand,
        );
    }
    text
}

fn algebra(expression: &str) -> Option<String> {
    let (tree, mut items) = (Tree::parse(expression, Dialect::Text).ok()?, Vec::new());
    tree.root().value().ok()?;
    let whole = spelled(tree.root(), &mut items);
    Some(twins(&format!(
        "{} pub type Whole = shape!({whole});",
        items.join(" ")
    )))
}

const TILINGS: &[(&str, &str)] = &[
    (
        "SM80_16x8x16_F32F16F16F32_TN, ({2 * UNIT},2,1)",
        "SM75_U32x2_LDSM_N",
    ),
    (
        "SM80_16x8x16_F32F16F16F32_TN, (4,1,1), [{64 * UNIT},16,16]",
        "SM75_U32x4_LDSM_N",
    ),
    (
        "cute_types::tiling::Wgmma<shape!({64 * UNIT}), In, In, f32, cute_types::tiling::source::Registers>",
        "SM75_U32x4_LDSM_N",
    ),
];
const TILES: &[&str] = &[
    "tile_to_shape(ss_smem_selector(K, In, 64, {64 * UNIT}), (64,64))",
    "(64,128,?):(?,1,?)",
];
const PARTS: &[&str] = &[
    "layout!(partition_A(Mma, Tile)), layout!(partition_B(Mma, Tile)), layout!(partition_D(Load, Tile))",
    "FragmentLayout<Mma, role::C, layout!((64,64))>, layout!(retile(Read, partition_fragment_A(Mma, (64,64)))), layout!(partition_S(Read, Tile))",
];

pub fn write_all(seed: u64) {
    let tilings = TILINGS
        .iter()
        .flat_map(|tiling| TILES.iter().map(move |tile| (tiling, tile)));
    let tilings = tilings.map(|((mma, read), tile)| {
        twins(&format!(
            "type In = element::F16; type Mma = tiled_mma!({mma}); type Read = mma_copy!({read}, In, Mma, A);
            type Load = tiled_copy!(UniversalCopy<u128>, In, (16,{{8 * UNIT}}):(8,1), (1,8));
            type Tile = layout!({tile}); pub type Whole = (Mma, Read, {});",
            PARTS.join(", ")
        ))
    });
    let calls = nested(seed, 1);
    write(
        "twins",
        calls.iter().filter_map(|call| algebra(call)).chain(tilings),
    );
}
