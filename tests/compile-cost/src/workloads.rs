//! The same distinct, kernel-sized operations, as C++ and as Rust.

use std::collections::BTreeSet;

use cute_types_core::notation::evaluate;
use cute_types_core::{DynLayout, IntTuple};

/// A call on two layouts, or for a chain on an atom and a shape.
pub type Case = [DynLayout; 2];

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    Compositions,
    /// `right_inverse(zipped_divide(tile_to_shape(A, shape), [8,8]))`
    Chains,
}

#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    Cpp,
    /// `layout!` on literals, which the macro evaluates.
    Literals,
    /// `layout!` on aliases: the type engine behind a gate.
    Aliases,
    /// The traits alone, named in a function's body.
    Traits,
    /// The same in its signature, which the compiler normalises more often.
    TraitsInSignatures,
}

/// A compact layout of these extents, with its modes in a random order.
fn permuted(extents: &[i64], dice: &mut fastrand::Rng) -> DynLayout {
    let mut order: Vec<i64> = (0..extents.len() as i64).collect();
    dice.shuffle(&mut order);
    DynLayout::ordered(
        &IntTuple::flat(extents).unwrap(),
        &IntTuple::flat(&order).unwrap(),
    )
    .unwrap()
}

impl Workload {
    fn notation(self, a: &str, b: &str) -> String {
        match self {
            Self::Compositions => format!("composition({a}, {b})"),
            Self::Chains => format!("right_inverse(zipped_divide(tile_to_shape({a}, {b}), [8,8]))"),
        }
    }

    pub fn cases(self, count: usize) -> Vec<Case> {
        let (mut dice, mut seen, mut cases) =
            (fastrand::Rng::with_seed(1), BTreeSet::new(), Vec::new());
        while cases.len() < count {
            let mut powers = |count, range: std::ops::Range<u32>| {
                (0..count)
                    .map(|_| 1 << dice.u32(range.clone()))
                    .collect::<Vec<i64>>()
            };
            let extents = match self {
                Self::Compositions => [powers(3 + seen.len() % 2, 2..6), powers(4, 1..4)],
                Self::Chains => [
                    powers(2, 3..7),
                    vec![64 * dice.i64(1..9), 64 * dice.i64(1..9)],
                ],
            };
            let operands = extents.map(|extents| permuted(&extents, &mut dice));
            let call = self.notation(&operands[0].to_string(), &operands[1].to_string());
            if evaluate(&call).is_ok() && seen.insert(call) {
                cases.push(operands);
            }
        }
        cases
    }

    pub fn program(self, cases: &[Case], spelling: Spelling) -> String {
        let lines: String = cases
            .iter()
            .enumerate()
            .map(|(index, case)| self.line(index, case, spelling))
            .collect();
        match spelling {
            Spelling::Cpp => format!("#include <cute/layout.hpp>\nusing namespace cute;\n{lines}"),
            _ => format!("#![allow(unused)]\nuse cute_types::prelude::*;\n{lines}"),
        }
    }

    /// One function that names the result, so that the compiler must work out its type.
    fn line(self, index: usize, [a, b]: &Case, spelling: Spelling) -> String {
        let (a_type, b_type) = (format!("layout!({a})"), format!("layout!({b})"));
        let result = match (spelling, self) {
            (Spelling::Cpp, Self::Compositions) => {
                format!("composition({}{{}}, {}{{}})", cpp(a), cpp(b))
            }
            (Spelling::Cpp, Self::Chains) => {
                format!(
                    "right_inverse(zipped_divide(tile_to_shape({}{{}}, shape({}{{}})), Shape<_8,_8>{{}}))",
                    cpp(a),
                    cpp(b)
                )
            }
            (Spelling::Literals, _) => {
                format!("layout!({})", self.notation(&a.to_string(), &b.to_string()))
            }
            (Spelling::Aliases, _) => format!(
                "layout!({})",
                self.notation(&format!("A{index}"), &format!("B{index}"))
            ),
            (_, Self::Compositions) => format!("Composition<{a_type}, {b_type}>"),
            (_, Self::Chains) => format!(
                "RightInverse<ZippedDivide<TileToShape<{a_type}, {b_type}>, shape!([8,8])>>"
            ),
        };
        let body = format!("pub fn f{index}() {{ <{result}>::default(); }}\n");
        match spelling {
            Spelling::Cpp => format!("void f{index}() {{ {result}; }}\n"),
            Spelling::Aliases => {
                format!("type A{index} = {a_type}; type B{index} = {b_type};\n{body}")
            }
            Spelling::TraitsInSignatures => format!("pub fn f{index}(_: {result}) {{}}\n"),
            Spelling::Literals | Spelling::Traits => body,
        }
    }
}

fn cpp(layout: &DynLayout) -> String {
    let tuple = |tuple: &IntTuple| {
        (0..tuple.leaf_count())
            .map(|leaf| format!("Int<{}>", tuple.leaf(leaf)))
            .collect::<Vec<_>>()
            .join(",")
    };
    format!(
        "Layout<Shape<{}>,Stride<{}>>",
        tuple(layout.shape()),
        tuple(layout.stride())
    )
}

/// A module of aliases that each transpose the one before, and so name it twice. Outside a template
/// each makes the same call on literals.
pub fn chain(length: usize, in_a_template: bool) -> String {
    let mut previous = "(8,64):(64,1)".to_owned();
    let mut items = String::new();
    for index in 0..length {
        let call = format!("make_layout(get({previous}, 1), get({previous}, 0))");
        items +=
            &format!("pub type A{index} = layout!({call});\npub fn f{index}(_: A{index}) {{}}\n");
        previous = match in_a_template {
            true => format!("A{index}"),
            false => evaluate(&call).unwrap().to_string(),
        };
    }
    let attribute = if in_a_template {
        "#[cute_types::template]"
    } else {
        ""
    };
    format!("{attribute} pub mod chain {{ use cute_types::prelude::*;\n{items} }}")
}
