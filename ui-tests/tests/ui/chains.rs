//! Chains of aliases, which the compiler expands as trees.

use crate::project::Project;

/// Each alias is `call`, with the one before for `#` and the one before that for `%`. The last must be
/// the first again.
fn chain(call: &str, length: usize) -> String {
    let link = |index: usize| {
        let call = call.replace('#', &format!("A{index}"));
        let call = call.replace('%', &format!("A{}", index.saturating_sub(1)));
        format!("pub type A{} = layout!({call});\n", index + 1)
    };
    format!(
        "use cute_types::prelude::*;
         pub type A0 = layout!(64:1);
         {}
         pub fn main() {{ let _: A0 = A{length}::default(); }}",
        (0..length).map(link).collect::<String>()
    )
}

/// If each mention of an alias were expanded, the second would have 2^32 steps.
#[test]
fn chains_within_the_limits_compile() {
    let template = format!(
        "#[cute_types::template] mod kernel {{ {} }}
         use kernel::A400;
         fn main() {{ kernel::main(); <cute_types::layout!(coalesce(A400))>::default(); }}",
        chain("composition(#, %)", 400)
    );
    let programs = [
        ("plain", chain("coalesce(#)", 32)),
        ("twice", chain("composition(#, right_inverse(#))", 32)),
        ("branching", chain("composition(#, %)", 15)),
        ("template", template),
    ];
    let errors = Project::new("chains", "cute-types").check(programs);
    let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    assert!(errors.is_empty(), "{rendered}");
}

#[test]
#[rustversion::attr(before(1.88), ignore = "a macro cannot find its caller's file")]
fn a_chain_past_them_is_one_error() {
    let programs = [
        ("plain", chain("coalesce(#)", 400), "more than 32 aliases"),
        (
            "branching",
            chain("composition(#, %)", 60),
            "the limit is 2048",
        ),
    ];
    let sources = (programs.iter()).map(|(name, source, _)| (*name, source.clone()));
    let errors = Project::new("long-chains", "cute-types").check(sources);
    for (name, _, cause) in programs {
        let own = errors.iter().filter(|error| error.program == name);
        let words: Vec<&str> = own.map(|error| error.words.as_str()).collect();
        assert!(
            matches!(words[..], [only] if only.contains(cause) && only.contains("#[cute_types::template]")),
            "{name}: {words:?}"
        );
    }
}
