//! Reads the printed form of the notation, and no other spelling.

use crate::{Layout, Term, Tree};

/// # Panics
/// If `text` is not in the printed form.
pub fn parse(text: &str) -> Term {
    let mut rest = text;
    let term = term(&mut rest);
    assert!(rest.is_empty(), "{text} goes on with {rest}");
    term
}

fn eat(rest: &mut &str, token: &str) -> bool {
    let after = rest.trim_start().strip_prefix(token);
    after.map(|after| *rest = after).is_some()
}

fn term(rest: &mut &str) -> Term {
    if eat(rest, "Sw<") {
        let swizzle = Term::List(list(rest, ">")).tree().leaves().try_into().ok();
        assert!(eat(rest, "o"));
        let offset = term(rest).tree().leaves()[0];
        assert!(eat(rest, "o"));
        return Term::Layout(Layout {
            swizzle,
            offset,
            ..term(rest).layout()
        });
    }
    let first = atom(rest);
    if eat(rest, ":") {
        Term::Layout(Layout::new(first.tree(), atom(rest).tree()))
    } else {
        first
    }
}

fn atom(rest: &mut &str) -> Term {
    if eat(rest, "[") {
        return Term::List(list(rest, "]"));
    }
    if eat(rest, "(") {
        let modes = list(rest, ")");
        let only_trees = modes.iter().all(|mode| matches!(mode, Term::Tree(_)));
        let list = Term::List(modes);
        return if only_trees {
            Term::Tree(list.tree())
        } else {
            list
        };
    }
    let text = rest.trim_start();
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    let word;
    (word, *rest) = text.split_at(end.unwrap_or(text.len()));
    match word.parse() {
        Ok(value) => Term::int(value),
        Err(_) if word.is_empty() => panic!("no operand at {text}"),
        Err(_) if word == "_" => Term::Tree(Tree::Free),
        Err(_) if eat(rest, "(") => Term::call(word, &list(rest, ")")),
        Err(_) => Term::Word(word.to_owned()),
    }
}

fn list(rest: &mut &str, close: &str) -> Vec<Term> {
    let mut terms = vec![term(rest)];
    while eat(rest, ",") {
        terms.push(term(rest));
    }
    assert!(eat(rest, close), "no {close} at {rest}");
    terms
}
