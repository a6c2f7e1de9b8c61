//! Chains of aliases, which the compiler expands as trees.

use crate::project::Project;

/// The aliases `A1` to `A{length}`, each `call` with the one before for `#` and the one before that for `%`.
fn links(call: &str, length: usize, link: fn(usize, String) -> String) -> Vec<String> {
    let each = (0..length).map(|index| {
        let call = call.replace('#', &format!("A{index}"));
        link(
            index + 1,
            call.replace('%', &format!("A{}", index.saturating_sub(1))),
        )
    });
    each.collect()
}

fn alias(index: usize, call: String) -> String {
    format!("pub type A{index} = layout!({call});")
}

/// A program in which the last of `links` must be `A0` again.
fn program(links: &[String]) -> String {
    format!(
        "use cute_types::prelude::*;
         #[allow(unused_macros)]
         macro_rules! link {{ ($name:ident, $($call:tt)*) => {{ pub type $name = layout!($($call)*); }} }}
         pub type A0 = layout!(64:1);
         {}
         pub fn main() {{ let _: A0 = A{}::default(); }}",
        links.join("\n"),
        links.len()
    )
}

/// Expanded as trees, those that branch would have 10^8 aliases or more.
#[test]
fn long_chains_compile() {
    const BRANCHING: &str = "composition(#, %)";
    let by_macro = |index, call| format!("link!(A{index}, {call});");
    let in_module = |index, call: String| {
        let alias = alias(index, call.replace('A', "crate::A"));
        format!("mod m{index} {{ use super::*; {alias} }} pub use m{index}::A{index};")
    };
    let mut backwards = links("coalesce(#)", 200, alias);
    backwards.reverse();
    let template = |links: &[String]| {
        format!(
            "#[cute_types::template] mod kernel {{ {} }} fn main() {{ kernel::main() }}",
            program(links)
        )
    };
    let bare = |index, alias| format!("pub type A{index} = {alias};");
    let programs = [
        (
            "twice",
            program(&links("composition(#, right_inverse(#))", 40, alias)),
        ),
        ("branching", program(&links(BRANCHING, 40, alias))),
        ("by-macro", program(&links(BRANCHING, 40, by_macro))),
        ("by-path", program(&links(BRANCHING, 40, in_module))),
        ("backwards", program(&backwards)),
        ("template", template(&links(BRANCHING, 400, alias))),
        (
            "template-of-aliases",
            template(&links("Composition<#, RightInverse<%>>", 400, bare)),
        ),
    ];
    let errors = Project::new("chains", "cute-types").check(programs);
    let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    assert!(errors.is_empty(), "{rendered}");
}

#[test]
fn a_mistake_in_a_long_chain_is_one_error() {
    let with_link = |call: &str| {
        let mut links = links("composition(#, %)", 40, alias);
        links[24] = alias(25, call.to_owned());
        program(&links)
    };
    let digits = vec!["100000000000000000"; 30].join(",");
    let wide = format!("append(A24, ({}):({digits}))", vec!["2"; 30].join(","));
    let programs = [
        (
            "refused",
            with_link("tile_to_shape(A24, 100)"),
            "cannot tile 64:1 to the shape 100",
        ),
        ("wide", with_link(&wide), "#[cute_types::template]"),
    ];
    let sources = (programs.iter()).map(|(name, source, _)| (*name, source.clone()));
    let errors = Project::new("mistaken-chains", "cute-types").check(sources);
    for (name, _, cause) in programs {
        let own = errors.iter().filter(|error| error.program == name);
        let words: Vec<&str> = own.map(|error| error.words.as_str()).collect();
        assert!(
            matches!(words[..], [only] if only.contains(cause)),
            "{name}: {words:?}"
        );
    }
}
