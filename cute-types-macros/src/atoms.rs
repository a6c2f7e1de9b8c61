//! Writes atoms of the value engine's table, element formats and names as types.

use cute_types_core::hardware::ElementType;
use cute_types_core::internal::Value;
use cute_types_core::tiling::{Access, Atom, DynCopyAtom, DynMmaAtom};
use cute_types_core::{DynLayout, IntTuple};
use proc_macro::TokenStream;

use crate::parse::Invocation;
use crate::validate::Expression;

impl Invocation {
    pub(crate) fn atom(&self, atom: &Atom) -> TokenStream {
        match atom {
            Atom::Mma(atom) => self.mma_atom(atom),
            Atom::Copy(atom) => self.copy_atom(atom),
        }
    }

    fn mma_atom(&self, atom: &DynMmaAtom) -> TokenStream {
        let shape = IntTuple::flat(&atom.shape).expect("three leaves are within the limit");
        let [a, b, c] = atom.layouts.map(|layout| self.layout(layout));
        let [of_a, of_b, of_c] = atom.elements.map(|element| self.element(element));
        let scales = match atom.scaling {
            Some(scaling) => {
                let [sfa, sfb] = match scaling.registers {
                    Some(layouts) => layouts.map(|layout| self.layout(layout)),
                    None => [(); 2].map(|()| self.code("()", &[])),
                };
                let (element, vector) = (
                    self.element(scaling.element),
                    self.literal(Value::int(scaling.vector)),
                );
                self.code("(#0, #1, #2, #3)", &[&element, &vector, &sfa, &sfb])
            }
            None => self.code("()", &[]),
        };
        let (name, shape, ids) = (
            self.name(atom.name.as_str()),
            self.literal(Value::Tuple(shape)),
            self.layout(atom.thread_ids),
        );
        let [a_source, b_source, c_source] = atom
            .form
            .places
            .map(|place| format!("P::tiling::source::{place:?}"));
        let majors = atom
            .form
            .majors
            .map_or(0, |[a, b]| 1 + a as u8 + 2 * b as u8);
        let form = format!(
            "P::atom::Takes<{a_source}, {b_source}, {c_source}, {majors}, {}>",
            atom.form.is_sparse
        );
        self.code(
            &format!("P::atom::Mma<#0, #1, #2, (#3, #4, #5), (#6, #7, #8), #9, {form}>"),
            &[
                &name, &shape, &ids, &a, &b, &c, &of_a, &of_b, &of_c, &scales,
            ],
        )
    }

    fn copy_atom(&self, atom: &DynCopyAtom) -> TokenStream {
        let access = match atom.access {
            Access::Block {
                shape: [rows, columns],
                element_bits,
            } => format!("Block<{rows}, {columns}, {element_bits}>"),
            Access::TmemLoad {
                lanes,
                bits,
                halves,
            } => format!("TmemLoad<{lanes}, {bits}, {}>", halves as u8),
            Access::TmemStore {
                lanes,
                bits,
                halves,
            } => format!("TmemStore<{lanes}, {bits}, {}>", halves as u8),
            Access::TmemCopy {
                lanes,
                bits,
                adjacent,
            } => format!("TmemCopy<{lanes}, {bits}, {}>", adjacent as u8),
            other => format!("{other:?}"),
        };
        let [ids, source, destination, reference] = [
            atom.thread_ids,
            atom.source,
            atom.destination,
            atom.reference,
        ]
        .map(|layout| self.layout(layout));
        self.code(
            &format!("P::atom::Copy<#0, P::atom::{access}, #1, #2, #3, #4>"),
            &[
                &self.name(atom.name.as_str()),
                &ids,
                &source,
                &destination,
                &reference,
            ],
        )
    }

    /// A string cannot be a const parameter on stable Rust, but 16 of its bytes can.
    pub(crate) fn name(&self, name: &str) -> TokenStream {
        let bytes: Vec<u8> = name
            .chars()
            .map(|letter| {
                if letter.is_ascii() {
                    letter as u8
                } else {
                    b'?'
                }
            })
            .collect();
        let template = bytes.chunks(16).rev().fold("()".to_owned(), |rest, chunk| {
            let letters = chunk
                .iter()
                .fold(0, |letters, &byte| letters << 8 | u128::from(byte));
            format!("P::atom::Letters<{letters}, {rest}>")
        });
        self.code(&template, &[])
    }

    pub(crate) fn element(&self, element: ElementType) -> TokenStream {
        use ElementType::*;
        let path = match element {
            F32 | F64 | I8 | U8 | I16 | U16 | I32 | U32 | I64 | U64 | U128 => {
                format!("::core::primitive::{element}")
            }
            I4 => "P::element::Int4".to_owned(),
            U4 => "P::element::Uint4".to_owned(),
            _ => format!("P::element::{element:?}"),
        };
        self.code(&path, &[])
    }

    fn layout(&self, layout: DynLayout) -> TokenStream {
        self.literal(Value::Layout(layout))
    }

    fn literal(&self, value: Value) -> TokenStream {
        self.emit(&Expression::Finished(Box::new(value)))
    }
}
