//! The one parser and evaluator of the notation.
