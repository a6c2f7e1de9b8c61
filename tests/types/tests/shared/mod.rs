//! Holds a call of the type engine equal to the same call of the value engine.

use std::any::TypeId;

use cute_types::__private::op::Op;
use cute_types::__private::{CallVerdict, Output, Verdict};
use cute_types::{Cause, ErrorKind, Operand};
use cute_types_core::internal::Value;
use cute_types_core::notation::evaluate;

pub struct Case {
    call: &'static str,
    outcome: Result<Value, Cause>,
    /// The type that traits compute, and the one that the macro does.
    types: [fn() -> TypeId; 2],
}

impl Case {
    pub const fn new<O: Op, A: Operand, B: Operand, C: Operand, Literal: 'static>(
        call: &'static str,
    ) -> Self {
        Self {
            call,
            outcome: match CallVerdict::<O, A, B, C>::REFUSAL {
                Some(cause) => Err(cause),
                None => Output::<O, A, B, C>::REFLECTION,
            },
            types: [TypeId::of::<Output<O, A, B, C>>, TypeId::of::<Literal>],
        }
    }

    /// A whole expression as the macro computes it from aliases, and from literals.
    pub const fn whole<Aliased: Operand, Literal: 'static>(call: &'static str) -> Self {
        Self {
            call,
            outcome: Aliased::REFLECTION,
            types: [TypeId::of::<Aliased>, TypeId::of::<Literal>],
        }
    }

    fn disagreement(&self) -> Option<String> {
        let expected = evaluate(self.call).map_err(|refusal| refusal.error.kind());
        let agree = match (&self.outcome, &expected) {
            (Ok(_), Ok(_)) => self.types[0]() == self.types[1](),
            // Without a reference there is nothing to compare.
            (_, Err(ErrorKind::Algebra(Cause::SearchLimit))) => true,
            // An operand may have several flaws, and then either engine may name any.
            (outcome, expected) => outcome.is_err() && expected.is_err(),
        };
        let expected = expected.map(|value| value.to_string());
        (!agree).then(|| {
            format!(
                "{}\n  types: {:?}\n  values: {expected:?}",
                self.call, self.outcome
            )
        })
    }
}

/// The type engine's searches have the lower limit, at which it may give up on `long_searches` cases.
pub fn assert_engines_agree(cases: &[Case], long_searches: usize) {
    let mut excuses = 0..long_searches;
    let is_excused = |case: &Case| matches!(case.outcome, Err(Cause::SearchLimit));
    let disagreements: Vec<_> = (cases.iter())
        .filter_map(|case| {
            case.disagreement()
                .filter(|_| !is_excused(case) || excuses.next().is_none())
        })
        .collect();
    assert!(
        disagreements.is_empty(),
        "{} of {}:\n{}",
        disagreements.len(),
        cases.len(),
        disagreements.join("\n")
    );
    assert!(!cases.is_empty(), "there is no case");
    // The few operations that `CUTE_ONLY` keeps may all be total.
    let has_refusal = cases.iter().any(|case| case.outcome.is_err());
    assert!(
        has_refusal || option_env!("CUTE_ONLY").is_some(),
        "no call is refused"
    );
}
