//! Modules written twice, with `#[template]` and without.

use cute_types_core::internal::{Parameter, Value};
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

/// `node` as an alias such as `Composition<A, B>`, where it has one, and otherwise in a macro.
fn aliased(node: Node<'_>, is_layout: bool, items: &mut Vec<String>) -> String {
    let count = node.child_count();
    let operation = match node.kind() {
        // With more operands than parameters, or with a fourth, an alias groups them otherwise.
        Kind::Call(operation)
            if count <= operation.parameters().len().min(3)
                && (operation.name(), count) != ("crd2idx", 3)
                && (!is_layout || matches!(node.value(), Ok(Value::Layout(_)))) =>
        {
            operation
        }
        _ if is_layout => return format!("layout!({})", node.layout().unwrap()),
        _ => return format!("shape!({})", node.text()),
    };
    // An alias takes no shape for a layout, but for `MakeLayout` the two differ.
    let converts = operation.name() != "make_layout";
    let each = node.children().zip(operation.parameters());
    let mut operands: Vec<String> = each
        .map(|(child, parameter)| {
            aliased(child, converts && *parameter == Parameter::Layout, items)
        })
        .collect();
    let (alias, swaps) = operation.alias();
    if swaps {
        operands.swap(0, 1);
    }
    let name = format!("A{}", items.len());
    items.push(format!("type {name} = {alias}<{}>;", operands.join(", ")));
    name
}

fn aliases(expression: &str) -> Option<String> {
    let (tree, mut items) = (Tree::parse(expression, Dialect::Text).ok()?, Vec::new());
    tree.root().value().ok()?;
    let whole = aliased(tree.root(), false, &mut items);
    Some(twins(&format!(
        "{} pub type Whole = {whole};",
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
    let spellings = calls.iter().flat_map(|call| [algebra(call), aliases(call)]);
    write("twins", spellings.flatten().chain(tilings));
}
