//! `#[template]`: copies a module for each configuration, and finishes the types of each copy.
//!
//! `configuration` and `relocate` make a copy. `finish` goes through it with a `scope` of what its
//! consts and aliases came to, and expands the library's macros with that knowledge. Each result is
//! handed back to the macro that the user wrote, which alone knows the path of the crate.

mod configuration;
mod constant;
mod declarations;
mod evaluate;
mod export;
mod expression;
mod finish;
mod items;
mod mark;
mod mistakes;
mod operations;
mod relocate;
mod scope;
mod types;

use std::rc::Rc;

use proc_macro::{Delimiter, Ident, Literal, TokenStream, TokenTree};

use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::tokens::{inside, is_mark, is_word, list, refilled, replaced, spans, stream};
use configuration::Configuration;
use items::{Kind, split};
use mistakes::Mistakes;
use relocate::{Place, Relocation};
pub(crate) use scope::Scope;

/// A finished macro no longer names the aliases and traits that it did, and no copy need use every item.
const ALLOWANCES: &str = "#[allow(dead_code, unused_imports)]";

pub(crate) fn expand(attribute: TokenStream, item: TokenStream) -> TokenStream {
    let tokens = list(item.clone());
    let module = split(&tokens)
        .pop()
        .filter(|module| module.kind == Kind::Module);
    let (Some(module), Some(TokenTree::Group(braces))) = (module, tokens.last()) else {
        let blamed = split(&tokens).first().map_or(spans(&[]), |item| {
            spans(&item.tokens[item.keyword..=item.keyword])
        });
        let message = "`template` takes an inline module\nhelp: write `mod name { … }` around the consts, aliases and functions of a kernel";
        return TokenStream::from_iter([
            Diagnostic::new(blamed, message.into()).into_tokens(),
            item,
        ]);
    };
    let name = module.name().expect("a module has a name");
    let (body, mut errors) = (list(braces.stream()), Vec::new());
    let items = split(&body);
    let configurations = Configuration::read_all(&list(attribute), &items, &mut errors);

    // A rebuilt bracket has another span, and the spans of all copies must agree for errors to merge.
    let rebuilt = replaced(&body, &|_| None);
    let mut copies = vec![((name.to_string(), String::new()), rebuilt)];
    for configuration in &configurations {
        let copy = relocated(configuration, &items, Place::Child);
        copies.push((
            (
                format!("{name}::{}", configuration.name),
                configuration.describe(),
            ),
            copy,
        ));
    }
    let mut names = vec![name];
    names.extend(
        configurations
            .iter()
            .map(|configuration| &configuration.name),
    );
    let mut copies = mark::marked(finished(copies), &names).into_iter();
    let mut contents = copies.next().expect("the module is its own first copy");
    for (configuration, copy) in configurations.iter().zip(copies) {
        contents.extend(documented(&code("pub", &[]), name, configuration, copy));
    }
    if is_word(tokens.get(module.start), "pub") {
        contents.extend(export::items(name, &body));
    }

    let mut expansion: TokenStream = errors.into_iter().map(Diagnostic::into_tokens).collect();
    let (attributes, header) = tokens[..tokens.len() - 1].split_at(module.start);
    expansion.extend(code(
        &format!("#0 {ALLOWANCES} #1"),
        &[&stream(attributes), &stream(header)],
    ));
    expansion.extend([refilled(braces, contents)]);
    expansion
}

/// `configure!`, once the template has added its crate and its body:
/// `$crate { body } path, attributes visibility mod name(choices)`.
pub(crate) fn configure(input: TokenStream) -> TokenStream {
    let tokens = list(input);
    let body = export::received(&inside(tokens.get(1), Delimiter::Brace).unwrap_or_default());
    let comma = tokens
        .iter()
        .position(|token| is_mark(Some(token), ','))
        .expect("the wrapper writes a comma");
    let (path, request) = (&tokens[2..comma], &tokens[comma + 1..]);
    let Some(keyword) = request.iter().position(|token| is_word(Some(token), "mod")) else {
        let message = "a further configuration is written `configure!(path::to::template, pub mod name(ITEM = value, …))`";
        return Diagnostic::new(spans(request), message.into()).into_tokens();
    };
    let (items, mut errors) = (split(&body), Vec::new());
    let mut expansion = TokenStream::new();
    if let (Some(configuration), Some(TokenTree::Ident(name))) = (
        Configuration::read(&request[keyword + 1..], &items, &mut errors),
        path.last(),
    ) {
        let place = Place::Abroad {
            module: from_below(path),
            krate: tokens[0].clone(),
        };
        let mut copy: Vec<_> = items
            .iter()
            .filter(|item| item.kind == Kind::InnerAttribute)
            .flat_map(|item| item.tokens.clone())
            .collect();
        copy.extend(relocated_then_chosen(&configuration, &items, place));
        let copy = finished(vec![(
            (configuration.name.to_string(), configuration.describe()),
            copy,
        )])
        .remove(0);
        let header = code(&format!("{ALLOWANCES} #0"), &[&stream(&request[..keyword])]);
        expansion = documented(&header, name, &configuration, copy);
    }
    expansion.extend(errors.into_iter().map(Diagnostic::into_tokens));
    expansion
}

/// The `path` of a template, as a module one level further down writes it.
fn from_below(path: &[TokenTree]) -> TokenStream {
    match path.first() {
        first if is_word(first, "self") => code("super #0", &[&stream(&path[1..])]),
        first if is_word(first, "super") => code("super::#0", &[&stream(path)]),
        _ => stream(path),
    }
}

fn relocation(configuration: &Configuration, place: Place) -> Relocation {
    Relocation {
        place,
        suffix: configuration
            .name
            .to_string()
            .trim_start_matches("r#")
            .to_owned(),
    }
}

/// A value in the attribute is read as if it stood in the module.
fn relocated(configuration: &Configuration, items: &[items::Item], place: Place) -> Vec<TokenTree> {
    relocation(configuration, place).apply(&configuration.apply(items), 0)
}

/// A value in `configure!` is read in the new module, whose `crate` and `super` are the caller's.
fn relocated_then_chosen(
    configuration: &Configuration,
    items: &[items::Item],
    place: Place,
) -> Vec<TokenTree> {
    let tokens: Vec<_> = items.iter().flat_map(|item| item.tokens.clone()).collect();
    configuration.apply(&split(&relocation(configuration, place).apply(&tokens, 0)))
}

/// Each copy, which comes with its name and its choices, with its types finished.
fn finished(copies: Vec<((String, String), Vec<TokenTree>)>) -> Vec<Vec<TokenTree>> {
    let (names, copies): (Vec<_>, Vec<_>) = copies.into_iter().unzip();
    let mistakes = Rc::new(Mistakes::new(names));
    let finish_all = || {
        let each = copies.iter().enumerate();
        each.map(|(index, copy)| Scope::of_copy(mistakes.clone(), index).finish_module(copy))
            .collect()
    };
    let first = finish_all();
    // Only now is it known which copies share each mistake.
    if mistakes.count() > 0 {
        finish_all()
    } else {
        first
    }
}

fn documented(
    header: &TokenStream,
    template: &Ident,
    configuration: &Configuration,
    body: Vec<TokenTree>,
) -> TokenStream {
    let doc = match configuration.describe() {
        choices if choices.is_empty() => format!("A copy of `{template}`."),
        choices => format!("`{template}` with `{choices}`."),
    };
    let [doc, name] = [
        Literal::string(&doc).into(),
        configuration.name.clone().into(),
    ]
    .map(|token: TokenTree| token.into());
    code(
        "#[doc = #0] #1 mod #2 { #3 }",
        &[&doc, header, &name, &body.into_iter().collect()],
    )
}
