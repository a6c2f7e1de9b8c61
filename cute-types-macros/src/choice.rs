//! `if CONDITION { A } else { B }` in the notation, where the condition is a const.

use cute_types_core::notation::Node;
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::tokens::list;

pub(crate) struct Choice {
    pub(crate) condition: TokenStream,
    /// What it stands for if the condition holds, and if not.
    pub(crate) branches: [TokenStream; 2],
}

impl Choice {
    /// Reads one from the tokens after an `if`, and gives the number that it took.
    pub(crate) fn read(tokens: &[TokenTree]) -> Option<(Self, usize)> {
        let is_word = |token: &TokenTree, word| matches!(token, TokenTree::Ident(name) if name.to_string() == word);
        let block = |index: usize| match tokens.get(index)? {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                Some(group.stream())
            }
            _ => None,
        };
        let at_else = tokens
            .iter()
            .position(|token| is_word(token, "else"))
            .filter(|&index| index > 1)?;
        let (otherwise, length) = match is_word(tokens.get(at_else + 1)?, "if") {
            true => {
                let length = at_else + 2 + Self::read(&tokens[at_else + 2..])?.1;
                (
                    tokens[at_else + 1..length].iter().cloned().collect(),
                    length,
                )
            }
            false => (block(at_else + 1)?, at_else + 2),
        };
        let condition = match (at_else, block(0)) {
            (2, Some(inside)) => inside,
            _ => tokens[..at_else - 1].iter().cloned().collect(),
        };
        Some((
            Self {
                condition,
                branches: [block(at_else - 1)?, otherwise],
            },
            length,
        ))
    }
}

impl Invocation {
    /// The type that `node` stands for, if it is a choice. `typed` gives that of a branch, whose checks
    /// run only if it is taken.
    pub(crate) fn choice(
        &self,
        node: Node<'_>,
        typed: impl Fn(&Self, Node<'_>) -> Result<TokenStream, Diagnostic>,
    ) -> Result<Option<TokenStream>, Diagnostic> {
        let Some(choice) = self.choice_at(node) else {
            return Ok(None);
        };
        let condition =
            TokenTree::from(Group::new(Delimiter::Parenthesis, choice.condition.clone())).into();
        let [yes, no] = [
            ("#0 && #1", &choice.branches[0]),
            ("#0 && !#1", &choice.branches[1]),
        ]
        .map(|(guard, tokens)| {
            let outer = self.guard.clone().unwrap_or_else(|| self.code("true", &[]));
            let branch = self.nested(
                list(tokens.clone()),
                Some(self.code(guard, &[&outer, &condition])),
            );
            branch.with_operand(|root| typed(&branch, root))
        });
        Ok(Some(self.code(
            "P::Chosen<{ #0 }, #1, #2>",
            &[&choice.condition, &yes?, &no?],
        )))
    }
}
