//! What the names of a module or a block came to.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use proc_macro::{TokenStream, TokenTree};

use super::constant::Constant;
use super::mistakes::Mistakes;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::tokens::word;

/// What something is, `None` where the macro cannot tell, or the mistake that it depends on.
pub(super) type Found<T> = Result<Option<T>, Diagnostic>;

#[derive(Clone)]
pub(super) enum Entry<T> {
    /// It is the item of this index, which has not been evaluated.
    Pending(usize),
    Settled(Found<T>),
}

pub(super) type Names<T> = RefCell<HashMap<String, Entry<T>>>;

pub(crate) struct Scope {
    parent: Option<Rc<Self>>,
    pub(super) consts: Names<Constant>,
    pub(super) types: Names<Known>,
    /// The macros that the user defines here, whose names may be the library's too.
    pub(super) macros: RefCell<Vec<String>>,
    /// For each imported name, whether it comes from the library.
    pub(super) imports: RefCell<HashMap<String, bool>>,
    /// The first pending item that a lookup met.
    pub(super) needed: Cell<Option<usize>>,
    /// The path of one of the library's macros of types, for a result that was written without one.
    pub(super) carrier: RefCell<Option<Vec<TokenTree>>>,
    pub(super) copy: Rc<Copy>,
}

/// What all scopes of one copy of a template share.
pub(super) struct Copy {
    pub(super) mistakes: Rc<Mistakes>,
    index: usize,
    /// Statements with which the compiler confirms what the macro evaluated. A block takes those that
    /// were added while it was gone through.
    pub(super) confirmations: RefCell<Vec<TokenStream>>,
    /// Counts what has been resolved, to tell whether a macro gained anything from its scope.
    pub(super) resolved: Cell<usize>,
}

impl Scope {
    pub(super) fn of_copy(mistakes: Rc<Mistakes>, index: usize) -> Rc<Self> {
        Self::new(
            None,
            Rc::new(Copy {
                mistakes,
                index,
                confirmations: RefCell::default(),
                resolved: Cell::new(0),
            }),
        )
    }

    fn new(parent: Option<Rc<Self>>, copy: Rc<Copy>) -> Rc<Self> {
        Rc::new(Self {
            parent,
            consts: Names::default(),
            types: Names::default(),
            macros: RefCell::default(),
            imports: RefCell::default(),
            needed: Cell::new(None),
            carrier: RefCell::default(),
            copy,
        })
    }

    /// A scope in which this one's names hold unless it has its own.
    pub(super) fn nested(self: &Rc<Self>) -> Rc<Self> {
        Self::new(Some(self.clone()), self.copy.clone())
    }

    /// A scope in which none of them does.
    pub(super) fn separate(&self) -> Rc<Self> {
        Self::new(None, self.copy.clone())
    }

    /// Declares a name that stands for something that the macro cannot follow.
    pub(super) fn hide(&self, name: &str) {
        self.consts
            .borrow_mut()
            .insert(name.to_owned(), Entry::Settled(Ok(None)));
        self.types
            .borrow_mut()
            .insert(name.to_owned(), Entry::Settled(Ok(None)));
    }

    pub(super) fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    /// What `name` is among `names`, unless no scope declares it.
    pub(super) fn lookup<T: Clone>(
        &self,
        names: fn(&Self) -> &Names<T>,
        name: &str,
    ) -> Option<Found<T>> {
        let (scope, entry) = self
            .outwards()
            .find_map(|scope| Some((scope, names(scope).borrow().get(name)?.clone())))?;
        Some(match entry {
            Entry::Pending(index) => {
                scope.needed.set(scope.needed.get().or(Some(index)));
                Ok(None)
            }
            Entry::Settled(found) => found,
        })
    }

    /// The name that `tokens` are, if it is known among `names` and `others` lack it.
    pub(super) fn only_among<T: Clone, U>(
        &self,
        names: fn(&Self) -> &Names<T>,
        others: fn(&Self) -> &Names<U>,
        tokens: &[TokenTree],
    ) -> Option<String> {
        let name = word(tokens.first()).filter(|_| tokens.len() == 1)?;
        let is_other = self
            .outwards()
            .any(|scope| others(scope).borrow().contains_key(&name));
        (!is_other && matches!(self.lookup(names, &name), Some(Ok(Some(_))))).then_some(name)
    }

    /// `found`, which is counted if it tells anything.
    pub(super) fn counted<T>(&self, found: Found<T>) -> Found<T> {
        self.copy
            .resolved
            .set(self.copy.resolved.get() + usize::from(!matches!(found, Ok(None))));
        found
    }

    /// The error to emit for a mistake.
    pub(super) fn report(&self, mistake: &Diagnostic) -> Diagnostic {
        if mistake.is_final {
            mistake.clone()
        } else {
            self.copy.mistakes.report(self.copy.index, mistake)
        }
    }
}
