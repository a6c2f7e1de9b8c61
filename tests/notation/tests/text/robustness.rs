use cute_types_core::ErrorKind;
use cute_types_core::notation::{Dialect, Tree, evaluate};
use cute_types_vectors::{Case, Outcome, read};

fn cases() -> impl Iterator<Item = Case> {
    ["algebra", "soundness", "pitfalls"]
        .into_iter()
        .flat_map(read::<Case>)
}

#[test]
fn every_reference_result_reads_back() {
    for case in cases() {
        let Outcome::Expect(printed) = case.outcome else {
            continue;
        };
        if !printed.starts_with("0x") && printed.parse::<bool>().is_err() {
            assert_eq!(evaluate(&printed).unwrap().to_string(), printed);
            let refusal = evaluate(&case.expr).err();
            assert_ne!(
                refusal.map(|refusal| refusal.error.kind()),
                Some(ErrorKind::Syntax)
            );
        }
    }
}

/// Set `NOTATION_FUZZ` to the number of inputs for a longer run.
#[test]
fn damaged_expressions_never_panic() {
    const PIECES: &str = "( ) [ ] < > , : :: ; . = ! _ ? o ∘ - − \" { } {} {N} 0 1 -1 _2 0x 16b \
        4611686018427387904 9223372036854775807 é \u{feff} # /* A cute:: None Int< Shape< Layout< \
        Sw< Sw<3,4,3> smem_ptr[16b] _smem_ptr (unset) composition( make_composed_layout( size<0>( \
        upcast<2>( make_layout( LayoutRight stride= mode=[0] Layout_K_SW128_Atom( umma_desc( f16 K";
    let pieces: Vec<&str> = PIECES.split(' ').chain([" ", " o "]).collect();
    let seeds: Vec<String> = cases().map(|case| case.expr).collect();
    let inputs = std::env::var("NOTATION_FUZZ").map_or(20_000, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..inputs {
        let mut parts = Vec::new();
        if random.bool() {
            let seed = random.choice(&seeds).unwrap();
            parts.extend(seed.split_inclusive(|next: char| !next.is_alphanumeric()));
        }
        for _ in 0..random.usize(1..if parts.is_empty() { 10 } else { 3 }) {
            let at = random.usize(..=parts.len());
            let replaced = at..parts.len().min(at + random.usize(..2));
            parts.splice(replaced, random.choice(&pieces).copied());
        }
        let source = parts.concat();
        let in_macro =
            Tree::parse_list(&source, Dialect::Rust).and_then(|tree| tree.root().pattern());
        for refusal in [evaluate(&source).err(), in_macro.err()]
            .into_iter()
            .flatten()
        {
            assert!(source.get(refusal.span).is_some(), "{source}");
            assert!(!refusal.error.message().is_empty(), "{source}");
        }
    }
}
