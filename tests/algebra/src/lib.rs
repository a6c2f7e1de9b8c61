//! What the tests of the algebra share.

use cute_types_core::Error;

/// Evaluates `expression` in the value engine, and prints the result.
pub fn evaluate(expression: impl ToString) -> Result<String, Error> {
    Ok(cute_types_core::notation::evaluate(&expression.to_string())?.to_string())
}
