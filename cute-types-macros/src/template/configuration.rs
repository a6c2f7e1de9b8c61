//! The list of configurations, and the module that each makes.

use proc_macro::{Delimiter, Ident, Spacing, TokenTree};

use super::items::{Item, Kind};
use crate::diagnostic::Diagnostic;
use crate::tokens::{inside, is_mark, spans, word, written};

/// `name(ITEM = value, …)`
pub(super) struct Configuration {
    pub(super) name: Ident,
    choices: Vec<(String, Vec<TokenTree>)>,
}

const USAGE: &str = "a configuration is written `name(ITEM = value, …)`";

impl Configuration {
    /// The configurations that are listed. What is wrong in one goes to `errors`, and the rest of it
    /// stays, so that its users see no further error.
    pub(super) fn read_all(
        tokens: &[TokenTree],
        items: &[Item],
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for listed in tokens
            .split(|token| is_mark(Some(token), ','))
            .filter(|listed| !listed.is_empty())
        {
            let Some(configuration) = Self::read(listed, items, errors) else {
                continue;
            };
            let name = configuration.name.to_string();
            let is_a_type = |item: &&Item| {
                !matches!(item.kind, Kind::Const | Kind::Static | Kind::Macro)
                    && word(item.tokens.get(item.keyword)).as_deref() != Some("fn")
            };
            let clash = match all.iter().any(|other| other.name.to_string() == name) {
                true => "two configurations are",
                false
                    if items
                        .iter()
                        .filter(is_a_type)
                        .any(|item| item.is_named(&name)) =>
                {
                    "a configuration and an item of the module are both"
                }
                false => {
                    all.push(configuration);
                    continue;
                }
            };
            errors.push(Diagnostic::new(
                [configuration.name.span(); 2],
                format!("{clash} named `{name}`\nhelp: rename one"),
            ));
        }
        all
    }

    pub(super) fn read(
        tokens: &[TokenTree],
        items: &[Item],
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (name, choices) = match (tokens, inside(tokens.get(1), Delimiter::Parenthesis)) {
            ([TokenTree::Ident(name)], _) => (name, Vec::new()),
            ([TokenTree::Ident(name), _], Some(choices)) => (name, choices),
            _ => {
                errors.push(Diagnostic::new(spans(tokens), USAGE.into()));
                return None;
            }
        };
        let mut configuration = Self {
            name: name.clone(),
            choices: Vec::new(),
        };
        for choice in split_choices(&choices) {
            errors.extend(configuration.choose(choice, items).err());
        }
        Some(configuration)
    }

    fn choose(&mut self, choice: &[TokenTree], items: &[Item]) -> Result<(), Diagnostic> {
        let Some(name) =
            word(choice.first()).filter(|_| begins_a_choice(choice) && choice.len() > 2)
        else {
            return Err(Diagnostic::new(spans(choice), USAGE.into()));
        };
        let parameters = || {
            items
                .iter()
                .filter(|item| item.value().is_some() && !item.is_named("_"))
        };
        let message = if self.choices.iter().any(|(chosen, _)| *chosen == name) {
            format!("`{}` sets `{name}` twice\nhelp: remove one", self.name)
        } else if parameters().any(|item| item.is_named(&name)) {
            self.choices.push((name, choice[2..].to_vec()));
            return Ok(());
        } else {
            let names: Vec<_> = parameters()
                .filter_map(|item| Some(item.name()?.to_string()))
                .collect();
            let help = match names.iter().find(|known| known.eq_ignore_ascii_case(&name)) {
                Some(known) => format!("\nhelp: the name differs in its case: {known}"),
                None if names.is_empty() => String::new(),
                None => format!("\nit has {}", names.join(", ")),
            };
            format!(
                "`{}` sets `{name}`, and the module has no const or plain alias of that name{help}",
                self.name
            )
        };
        Err(Diagnostic::new(spans(&choice[..1]), message))
    }

    /// `items` with this configuration's values.
    pub(super) fn apply(&self, items: &[Item]) -> Vec<TokenTree> {
        let kept = items
            .iter()
            .filter(|item| item.kind != Kind::InnerAttribute);
        kept.flat_map(|item| {
            let mut tokens = item.tokens.clone();
            let chosen = self.choices.iter().find(|(name, _)| item.is_named(name));
            if let (Some((_, value)), Some(range)) = (chosen, item.value()) {
                tokens.splice(range, value.iter().cloned());
            }
            tokens
        })
        .collect()
    }

    /// `M = 64, In = F16`
    pub(super) fn describe(&self) -> String {
        let choices = self
            .choices
            .iter()
            .map(|(name, value)| format!("{name} = {}", written(value)));
        choices.collect::<Vec<_>>().join(", ")
    }
}

fn begins_a_choice(tokens: &[TokenTree]) -> bool {
    let is_comparison = matches!(tokens.get(1), Some(TokenTree::Punct(mark)) if mark.spacing() == Spacing::Joint)
        && is_mark(tokens.get(2), '=');
    word(tokens.first()).is_some() && is_mark(tokens.get(1), '=') && !is_comparison
}

/// A value may hold commas between angle brackets, and may compare with `<`. So a choice ends only
/// where the next begins.
fn split_choices(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut choices = Vec::new();
    while !tokens.is_empty() {
        let ends_here = |index: &usize| {
            is_mark(tokens.get(*index), ',')
                && (index + 1 == tokens.len() || begins_a_choice(&tokens[index + 1..]))
        };
        let end = (0..tokens.len()).find(ends_here).unwrap_or(tokens.len());
        choices.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    choices
}
