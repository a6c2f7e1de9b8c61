//! Ways in which safe code might make a layout that `unsafe` code then trusts. None may build.

use crate::project::Project;

const PRELUDE: &str = "#![allow(unused)]
use cute_types::typenum::{B0, B1, N3, U1, U4, U4611686018427387904 as Huge, UInt, UTerm};
use cute_types::{__private as hidden, prelude::*};
type Matrix = layout!(?:?);
#[derive(Clone, Copy)]
struct Own;";

/// Each with the body of its `main`, and words of its error.
const FORGERIES: &[(&str, &str, &str)] = &[
    (
        "leading-zero",
        "Fragment::<u8, Layout<UInt<UInt<UTerm, B0>, B1>, U1>>::filled(0);",
        "UInt<UInt<UTerm, B0>, B1>",
    ),
    (
        "static-value",
        "<(Layout<N3, U1>, U1) as Static>::value();",
        "at least 1",
    ),
    (
        "constant",
        "const FORGED: Layout<U4, Huge> = hidden::constant(); let _ = FORGED;",
        "overflows",
    ),
    (
        "unchecked-result",
        "let _: Matrix = hidden::evaluate::<hidden::op::Size, _, _, _, _>((-3, (), ())).0;",
        "cannot find function `evaluate`",
    ),
    (
        "unchecked-numbers",
        "hidden::from_numbers::<Matrix>((-3, 1));",
        "cannot find function `from_numbers`",
    ),
    (
        "own-source",
        "Matrix::build(&Own, hidden::Route::ROOT);",
        "Source",
    ),
    ("own-operation", "impl hidden::op::Op for Own {}", "Sealed"),
    ("own-operand", "impl Operand for Own {}", "Operand"),
    (
        "own-verdict",
        "impl HasSlice<U4, Own> for Matrix { type Output = Matrix; }
         Matrix::new(2, 1).unwrap().slice::<U4, Own>(U4::new());",
        "bound",
    ),
    (
        "own-length",
        "impl Storable for layout!(4:1) { type Length = U1; }",
        "current crate",
    ),
];

#[test]
fn safe_code_forges_no_layout() {
    let programs = FORGERIES
        .iter()
        .map(|(name, body, _)| (*name, format!("{PRELUDE}\nfn main() {{ {body} }}")));
    let errors = Project::new("forgeries", "cute-types").run("build", programs);
    for (name, _, words) in FORGERIES {
        let own = errors.iter().filter(|error| error.program == *name);
        let rendered: String = own.map(|error| error.rendered.as_str()).collect();
        assert!(rendered.contains(words), "{name}:\n{rendered}");
    }
}
