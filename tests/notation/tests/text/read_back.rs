use cute_types_core::ErrorKind;
use cute_types_core::notation::evaluate;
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
