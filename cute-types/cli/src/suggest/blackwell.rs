//! The tiles that a `tcgen05.mma` needs for a block tile, in shared and in tensor memory.
//!
//! Each is written as a call and then evaluated, so what is suggested compiles.

use std::fmt;

use cute_types_core::DynLayout;
use cute_types_core::hardware::{self, ElementType, Footprint, Major};
use cute_types_core::tiling::{DynMmaAtom, Operand, Place};
use serde::Serialize;

use crate::operand;
use crate::refusal::Refusal;
use crate::text::FAINT;

#[derive(Serialize)]
pub struct Plan {
    tiles: Vec<Tile>,
    /// The columns of tensor memory for one stage of them all.
    columns: i64,
    /// Absent if they do not fit.
    allocation: Option<i64>,
}

#[derive(Serialize)]
struct Tile {
    remark: String,
    /// These three are absent if the engine has no such tile, and the remark then says why.
    expression: Option<String>,
    rust: Option<String>,
    /// The element as which it lies in tensor memory.
    tmem: Option<String>,
}

impl Plan {
    pub fn new(atom: &DynMmaAtom, [m, n, k]: [i64; 3]) -> Self {
        let mut plan = Self {
            tiles: Vec::new(),
            columns: 0,
            allocation: None,
        };
        let name = &atom.name;
        let majors = atom.form.majors.unwrap_or([Major::K; 2]);
        let shape_of = |operand: Operand, rows, columns| {
            operand::shape(&format!(
                "partition_shape_{}({name}, ({rows},{columns}))",
                operand.name()
            ))
        };
        for (side, (operand, rows)) in [(Operand::A, m), (Operand::B, n)].into_iter().enumerate() {
            let (element, major, letter) = (atom.elements[side], majors[side], operand.name());
            let shape = shape_of(operand, rows, k);
            if atom.place(operand) == Place::TensorMemory {
                plan.add(
                    "TmemA",
                    Some(element),
                    shape.map(|shape| format!("make_fragment_A({name}, {shape})")),
                );
                continue;
            }
            let call = shape.and_then(|shape| {
                let rows = shape.mode(0).mode(0).size()? * shape.mode(1).size()?;
                let selector = match element {
                    _ if !(atom.form.is_sparse && operand == Operand::A) => {
                        format!("sm100_smem_selector({major}, {element}, {rows}, {k})")
                    }
                    // Packed elements are kept or dropped in pairs.
                    ElementType::E2m1 => {
                        format!("sm100_smem_selector_sparse({major}, u8, {rows}, {k}, 4)")
                    }
                    _ => format!("sm100_smem_selector_sparse({major}, {element}, {rows}, {k}, 2)"),
                };
                Ok(format!("tile_to_mma_shape({selector}, {shape})"))
            });
            plan.add(&format!("Smem{letter}"), None, call);
        }
        let accumulator =
            shape_of(Operand::C, m, n).map(|shape| format!("make_fragment_C({name}, {shape})"));
        plan.add("Accumulator", Some(atom.elements[2]), accumulator.clone());
        if let Some(scaling) = atom.scaling {
            for (role, alias) in [("SFA", "Sfa"), ("SFB", "Sfb")] {
                let shared = format!("shared_scales({name}, {role}, {m}, {n}, {k})");
                let fragment = operand::shape(&shared)
                    .map(|shape| format!("make_fragment_{role}({name}, {shape})"));
                plan.add(&format!("Smem{alias}"), None, Ok(shared));
                plan.add(&format!("Tmem{alias}"), Some(scaling.element), fragment);
            }
        }
        if atom.form.is_sparse {
            plan.add_metadata(
                shape_of(Operand::A, m, k).map(|shape| format!("make_fragment_E({name}, {shape})")),
                atom.elements[0],
            );
        }
        plan.allocation = hardware::tmem_alloc_columns(&[plan.columns]).ok();
        if let Ok(accumulator) = accumulator {
            plan.add_load(&accumulator, atom.elements[2]);
        }
        plan
    }

    /// `tmem` is the element of a tile in tensor memory.
    fn add(&mut self, alias: &str, tmem: Option<ElementType>, call: Result<String, Refusal>) {
        self.push(alias, tmem, call, |layout| match tmem {
            Some(element) => Ok(Footprint::of(layout, element)?.columns),
            None => Ok(0),
        });
    }

    /// Its layout counts the logical elements of A, of which several share a byte.
    fn add_metadata(&mut self, call: Result<String, Refusal>, a: ElementType) {
        let per_byte = match a.storage_bits() {
            32 => 4,
            4 => 16,
            _ => 8,
        };
        self.push("Metadata", None, call, |layout| {
            Ok(Footprint::of(&layout.upcast(per_byte)?, ElementType::U8)?.columns)
        });
    }

    fn push(
        &mut self,
        alias: &str,
        tmem: Option<ElementType>,
        call: Result<String, Refusal>,
        columns: impl FnOnce(&DynLayout) -> Result<i64, Refusal>,
    ) {
        let found = call.and_then(|call| {
            let layout = operand::layout(&call)?;
            Ok((call, layout, columns(&layout)?))
        });
        self.tiles.push(match found {
            Ok((call, layout, columns)) => {
                self.columns += columns;
                let place = if columns > 0 {
                    format!("{columns} columns of tensor memory")
                } else {
                    "shared memory".to_owned()
                };
                Tile {
                    remark: format!("In {place} of each CTA: {layout}"),
                    rust: Some(format!("type {alias} = layout!({call});")),
                    expression: Some(call),
                    tmem: tmem.map(|element| element.to_string()),
                }
            }
            Err(refusal) => Tile {
                remark: format!("No {alias}: {}", refusal.message.replace('\n', "; ")),
                expression: None,
                rust: None,
                tmem: None,
            },
        });
    }

    fn add_load(&mut self, accumulator: &str, element: ElementType) {
        let Ok(load) = cute_types_core::notation::evaluate(&format!(
            "sm100_get_tmem_load_op({accumulator}, {element})"
        )) else {
            return;
        };
        self.tiles.push(Tile {
            remark: "The widest load of the accumulator. A narrower epilogue tile takes fewer registers.".to_owned(),
            rust: Some(format!("type Load = layout!(make_tmem_copy({load}, Accumulator, {element}));")),
            expression: Some(format!("make_tmem_copy({load}, {accumulator}, {element})")),
            tmem: None,
        });
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for tile in &self.tiles {
            writeln!(out, "{FAINT}// {}{FAINT:#}", tile.remark)?;
            tile.rust
                .iter()
                .try_for_each(|rust| writeln!(out, "{rust}"))?;
        }
        let verdict = match self.allocation {
            Some(allocation) => format!("so allocate {allocation}"),
            None => "which no allocation holds".to_owned(),
        };
        writeln!(
            out,
            "{FAINT}// These take {} columns, {verdict}.{FAINT:#}",
            self.columns
        )
    }
}
