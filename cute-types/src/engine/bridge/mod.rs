//! The top layer: from users' types to terms, and back.

pub mod call;
pub mod codes;
pub mod expression;
pub mod fields;
pub mod from_const;
pub mod kind;
pub mod relay;
