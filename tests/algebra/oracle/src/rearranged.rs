//! The results of the operations that move modes. Each keeps the kind of its operand.

use crate::{Layout, Term, Tree};

/// The kind of an operand. In a layout every part is a layout, and in a tiler a layout is one entry.
enum Kind {
    Layout(Layout),
    Tuple,
}

impl Kind {
    fn split(&self, term: &Term) -> Option<Vec<Term>> {
        match (self, term) {
            (Self::Layout(_), Term::Layout(layout)) if layout.shape.depth() > 0 => {
                Some(layout.modes().into_iter().map(Term::Layout).collect())
            }
            _ => term.entries(),
        }
    }

    fn modes(&self, term: &Term) -> Vec<Term> {
        self.split(term).unwrap_or_else(|| vec![term.clone()])
    }

    fn join(&self, modes: Vec<Term>) -> Term {
        match self {
            Self::Layout(_) => {
                let modes: Vec<_> = modes.iter().map(Term::layout).collect();
                Term::Layout(Layout::join(&modes))
            }
            Self::Tuple => Term::List(modes),
        }
    }

    fn finish(&self, result: Term) -> Term {
        match self {
            Self::Layout(source) => Term::Layout(result.layout().under(source)),
            Self::Tuple => result,
        }
    }

    fn leaves(&self, term: &Term) -> Vec<Term> {
        match self.split(term) {
            Some(modes) => modes.iter().flat_map(|mode| self.leaves(mode)).collect(),
            None => vec![term.clone()],
        }
    }

    /// The parts of `term` under the leaves of `guide` that are `_`, or that are not.
    fn under(&self, guide: &Tree, term: &Term, free: bool) -> Option<Vec<Term>> {
        let Tree::Tuple(guides) = guide else {
            let kept = (*guide == Tree::Free) == free;
            return Some(kept.then(|| term.clone()).into_iter().collect());
        };
        let modes = self
            .split(term)
            .filter(|modes| modes.len() == guides.len())?;
        let parts = guides.iter().zip(&modes);
        let parts = parts.map(|(guide, mode)| self.under(guide, mode, free));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    }
}

fn kind(term: &Term) -> Kind {
    match term {
        Term::Layout(layout) => Kind::Layout(layout.clone()),
        _ => Kind::Tuple,
    }
}

/// `None` if `name` is another operation, or a slice of a layout, which also has an offset.
pub(crate) fn result(name: &str, operands: &[Term]) -> Option<Term> {
    let subject = &operands[usize::from(matches!(name, "slice" | "dice"))];
    let kind = kind(subject);
    let (mut modes, is_leaf) = (kind.modes(subject), kind.split(subject).is_none());
    let index = |position: usize| match operands[position].tree().leaves()[0] {
        -1 => kind.modes(subject).len(),
        index => index as usize,
    };
    let indices = || operands[1..].iter().flat_map(|index| index.tree().leaves());
    match name {
        "get" => {
            return Some(indices().fold(subject.clone(), |term, index| {
                let kind = self::kind(&term);
                kind.finish(kind.modes(&term).remove(index as usize))
            }));
        }
        "zip" if operands.len() > 1 => return result(name, &[kind.join(operands.to_vec())]),
        "flatten" | "reverse" | "zip" if is_leaf => return Some(subject.clone()),
        "replace" if is_leaf => return Some(kind.finish(operands[1].clone())),
        "flatten" => modes = kind.leaves(subject),
        "reverse" => modes.reverse(),
        "zip" => {
            let rows: Vec<_> = modes.iter().map(|row| kind.modes(row)).collect();
            let width = rows.iter().map(Vec::len).max()?;
            let column = |j: usize| kind.join(rows.iter().map(|row| row[j].clone()).collect());
            modes = (0..width).map(column).collect();
        }
        "select" => modes = indices().map(|i| modes[i as usize].clone()).collect(),
        "take" => modes = modes[index(1)..index(2)].to_vec(),
        "group" => {
            let grouped = kind.join(modes[index(1)..index(2)].to_vec());
            modes.splice(index(1)..index(2), [grouped]);
        }
        "append" | "prepend" => {
            let rank = operands.get(2).map_or(modes.len() + 1, |_| index(2));
            if rank == modes.len() {
                return Some(subject.clone());
            }
            let at = if name == "append" { modes.len() } else { 0 };
            modes.splice(at..at, vec![operands[1].clone(); rank - modes.len()]);
        }
        "replace" => modes[index(2)] = operands[1].clone(),
        "insert" => modes.insert(index(2), operands[1].clone()),
        "remove" => drop(modes.remove(index(1))),
        "slice" if matches!(kind, Kind::Layout(_)) => return None,
        "slice" | "dice" => {
            let guide = operands[0].tree();
            modes = kind.under(&guide, subject, name == "slice")?;
            if guide.depth() == 0 {
                return modes.pop();
            }
        }
        _ => return None,
    }
    Some(kind.finish(kind.join(modes)))
}
