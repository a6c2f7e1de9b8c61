//! The vectors of Blackwell, of TMA and of the corrections through the macros, on literals and on aliases.

use cute_types_core::notation::{Dialect, Kind, Tree};
use cute_types_vectors::{Case, Outcome, read, topic};

use crate::write;

/// A call on an alias is read back from a const, which is dear, so only one case in so many has one.
const ALIASED: usize = 9;

/// An expression that is true if `call` gives `expected`, or else does not compile.
fn agrees(call: &str, expected: &str) -> String {
    if expected.starts_with("0x") {
        return format!("constant!({call}).to_string() == {expected:?}");
    }
    let call = match call.starts_with("make_tmem_copy") || call.starts_with("make_utccp_copy") {
        true => format!("TiledLayout_TV({call})"),
        false => call.to_owned(),
    };
    if !["partition_S", "partition_D", "tma_partition"]
        .iter()
        .any(|name| call.starts_with(name))
    {
        return format!("is_same::<shape!({call}), shape!({expected})>()");
    }
    let part = Tree::parse(expected, Dialect::Text).unwrap();
    let [layout, offset] = [0, 1].map(|half| part.root().child(half).text());
    format!("is_same::<shape!({call}), (layout!({layout}), shape!({offset}))>()")
}

pub fn write_all() {
    let corrections = ["sectors", "scales"]
        .into_iter()
        .flat_map(|name| topic("corrections", name));
    let blackwell = read::<Case>("blackwell")
        .into_iter()
        .chain(topic("tensors", "tma"))
        .zip((0..).map(|index| index % ALIASED == 0));
    let mut cases = Vec::new();
    for (Case { expr, outcome }, is_aliased) in
        blackwell.chain(corrections.map(|case| (case, true)))
    {
        let Outcome::Expect(expected) = outcome else {
            continue;
        };
        cases.push(format!("({expr:?}, {}),\n", agrees(&expr, &expected)));
        let tree = Tree::parse(&expr, Dialect::Text).unwrap();
        let aliased = tree.root().subtree().find_map(|node| match node.kind() {
            Kind::Layout => Some(("layout", node.text())),
            Kind::Word if node.text().starts_with("SM") => Some(("atom", node.text())),
            _ => None,
        });
        if let (true, Some((of, text))) = (is_aliased, aliased) {
            let check = agrees(&expr.replace(text, "Aliased"), &expected);
            cases.push(format!(
                "({expr:?}, {{ type Aliased = {of}!({text}); {check} }}),\n"
            ));
        }
    }
    write("blackwell", cases.into_iter());
}
