//! Chains of aliases, which the compiler expands as trees.

use crate::project::Project;

/// Each alias is `call`, with the one before for `#`. The last must be the first again.
fn chain(call: &str, length: usize) -> String {
    let link = |index: usize| {
        let call = call.replace('#', &format!("A{index}"));
        format!("type A{} = layout!({call});\n", index + 1)
    };
    format!(
        "use cute_types::prelude::*;
         type A0 = layout!(64:1);
         {}
         fn main() {{ let _: A0 = A{length}::default(); }}",
        (0..length).map(link).collect::<String>()
    )
}

/// If each mention of an alias were expanded, the second would have 2^40 steps.
#[test]
fn long_chains_compile() {
    let programs = [
        ("plain", chain("coalesce(#)", 100)),
        ("twice", chain("composition(#, right_inverse(#))", 40)),
    ];
    let errors = Project::new("chains", "cute-types").check(programs);
    let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    assert!(errors.is_empty(), "{rendered}");
}
