//! The mistakes of newcomers who port kernels to templates, as `cute check` shows them.

use std::path::Path;

use crate::case::Case;
use crate::project::Error;

/// Only what rustc words may need `cute check`: a refusal of the library is one plain error without it.
fn rewritten(errors: Vec<Error>) -> Vec<Error> {
    let output: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    let output = cute_types_cli::rewrite(&output);
    let shown: Vec<&str> = output.split_terminator("\n\n").collect();
    assert_eq!(shown.len(), errors.len(), "{output}");
    let kept = errors.into_iter().zip(shown).filter_map(|(error, shown)| {
        let is_repeat = shown.starts_with("note: again");
        let is_refusal =
            error.rendered.starts_with("error:") || error.words.contains("refused here");
        let rendered = if is_refusal {
            error.rendered
        } else {
            shown.to_owned()
        };
        (is_refusal || !is_repeat).then_some(Error { rendered, ..error })
    });
    kept.collect()
}

#[test]
fn each_is_one_error_and_its_fix_compiles() {
    let cases = ["ported/ampere.rs", "ported/hopper.rs"].map(|file| Case::read(Path::new(file)));
    Case::verify(&cases, "ported", rewritten);
}
