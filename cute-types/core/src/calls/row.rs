//! How a call is declared.

use super::{Parameter, Returns};

pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) parameters: &'static [(&'static str, Parameter)],
    pub(super) returns: Returns,
}

/// Declares the calls of one topic, each as `name(operand: Parameter, …) -> Returns = rule;`.
///
/// The rule is a const expression of a `Result`. A further form of a name is written `form as name`.
macro_rules! calls {
    ($($form:ident $(as $name:ident)? ($($operand:ident: $parameter:ident),+) -> $returns:ident = $rule:expr;)*) => {
        pub(super) const ROWS: &[super::Row] = &[$(super::Row {
            name: calls!(@first $($name)? $form),
            parameters: &[$((stringify!($operand), super::Parameter::$parameter)),+],
            returns: super::Returns::$returns,
        }),*];

        #[allow(non_snake_case, non_camel_case_types, reason = "the calls have CuTe's names")]
        pub(super) const fn apply(
            row: u8,
            operands: &mut super::Operands<'_>,
        ) -> Result<super::Answer, crate::Error> {
            #[derive(Clone, Copy)]
            enum Form { $($form),* }

            // One function for each, so that a debug build has the stack of one rule.
            mod rules {
                #[allow(unused_imports, reason = "a rule may name nothing of its module")]
                use super::*;
                use crate::calls::{Answer, Operands};

                $(pub(super) const fn $form(operands: &mut Operands<'_>) -> Result<Answer, crate::Error> {
                    $(let $operand = tri!(operands.$parameter());)+
                    Ok(Answer::$returns(tri!($rule)))
                })*
            }

            match [$(Form::$form),*][row as usize] {
                $(Form::$form => rules::$form(operands),)*
            }
        }
    };
    (@first $first:ident $($second:ident)?) => { stringify!($first) };
}

/// Joins the modules that hold `calls!`.
macro_rules! topics {
    ($($topic:ident),*) => {
        const TOPICS: &[&[Row]] = &[$($topic::ROWS),*];

        const fn apply(call: Call, operands: &mut Operands<'_>) -> Result<Answer, Error> {
            #[derive(Clone, Copy)]
            #[allow(non_camel_case_types, reason = "they are named as the modules are")]
            enum Topic { $($topic),* }

            match [$(Topic::$topic),*][call.topic as usize] {
                $(Topic::$topic => $topic::apply(call.row, operands),)*
            }
        }
    };
}
