//! `cute suggest`

mod blackwell;

use std::fmt;

use cute_types_core::hardware::{BufferSize, ElementType, Gmma, Major, Suggestion, Umma, suggest};
use cute_types_core::tiling::{BlockTile, DynTiledMma, Fit, Operand, Place};
use cute_types_core::{DynLayout, Error, ErrorKind, IntTuple, Tiler};
use serde::Serialize;

use crate::operand::{self, Words, optional};
use crate::refusal::Refusal;
use crate::report::Report;
use crate::text::{FAINT, tuple, write_table};

/// List the canonical layouts of a tile, or the warp layouts that fit one
///
/// With --element, EXPR is the (MN,K) or (MN,K,stages) of a shared-memory tile, and its layouts come
/// as Rust, widest swizzle first. With --atom, EXPR is the (M,N,K) of a block tile, and the warp
/// layouts that read least for their number of threads come first. A tcgen05 atom also gets its tiles in
/// shared and in tensor memory.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("question").args(["element", "atom"]).required(true))]
pub struct Suggest {
    #[command(flatten)]
    pub shape: Words,

    /// The element type
    #[arg(long, help_heading = TILE)]
    element: Option<ElementType>,
    /// The contiguous mode: K or MN
    #[arg(long, default_value = "K", conflicts_with = "atom", help_heading = TILE)]
    major: Major,
    /// The tensor cores that read it
    #[arg(
        long = "for",
        value_name = "CORES",
        default_value = "umma",
        ignore_case = true
    )]
    #[arg(conflicts_with = "atom", help_heading = TILE)]
    cores: Cores,

    /// The MMA atom
    #[arg(long, value_name = "NAME", help_heading = WARPS)]
    atom: Option<String>,
    /// The block load of A, on Xe
    #[arg(long, value_name = "NAME", conflicts_with = "element", help_heading = WARPS)]
    load_a: Option<String>,
    /// The block load of B, on Xe
    #[arg(long, value_name = "NAME", conflicts_with = "element", help_heading = WARPS)]
    load_b: Option<String>,
    /// List only the layouts with this many threads
    #[arg(long, value_name = "COUNT", conflicts_with = "element", help_heading = WARPS)]
    threads: Option<i64>,
}

const TILE: &str = "For a shared-memory tile";
const WARPS: &str = "For a block tile";

const EXAMPLES: &str = "\
Examples:
  cute suggest '(128,64,4)' --element bf16 --major MN --for gmma
  cute suggest '(128,128,32)' --atom SM80_16x8x16_F32F16F16F32_TN --threads 128";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Cores {
    /// Hopper's wgmma
    #[value(aliases = ["sm90", "wgmma"])]
    Gmma,
    /// Blackwell's tcgen05.mma
    #[value(aliases = ["sm100", "tcgen05"])]
    Umma,
}

impl Suggest {
    pub fn run(&self) -> Result<Report, Refusal> {
        let source = self.shape.text();
        match (self.element, &self.atom) {
            (Some(element), _) => Ok(Report::new(self.tiles(&operand::shape(&source)?, element)?)),
            (_, Some(atom)) => {
                let extents = operand::extents(&source, "(M,N,K)")?;
                Ok(Report::new(self.warps(extents, atom)?))
            }
            _ => unreachable!("clap requires one of them"),
        }
    }

    fn tiles(&self, shape: &IntTuple, element: ElementType) -> Result<Tiles, Error> {
        let found: Vec<Suggestion> = match self.cores {
            Cores::Gmma => suggest::<Gmma>(shape, element, self.major)?.collect(),
            Cores::Umma => suggest::<Umma>(shape, element, self.major)?.collect(),
        };
        let layouts = found
            .iter()
            .map(|suggestion| Tile::new(suggestion, shape, element));
        Ok(Tiles {
            layouts: layouts.collect::<Result<_, _>>()?,
        })
    }

    fn warps(&self, extents: [i64; 3], atom: &str) -> Result<WarpLayouts, Refusal> {
        let atom = operand::mma_atom(atom)?;
        let (a, b) = (
            optional(&self.load_a, operand::copy_atom)?,
            optional(&self.load_b, operand::copy_atom)?,
        );
        let tile = BlockTile::new(&atom, extents, [a.as_ref(), b.as_ref()])?;
        // If one warp does not fit then no number does, and its refusal says why.
        let alone = DynLayout::column_major(&IntTuple::flat(&[1, 1, 1])?)?;
        tile.check(&DynTiledMma::new(&atom, &alone, &Tiler::KEEP)?)?;

        let mut layouts: Vec<WarpLayout> = tile.fitting_warps().map(WarpLayout::new).collect();
        // Warps along K must add up their results afterwards, so such layouts come last.
        layouts.sort_by_key(|fit| {
            (
                fit.warp_tile[2] != extents[2],
                fit.threads,
                fit.operand_reads,
            )
        });
        if let Some(threads) = self.threads {
            let mut counts: Vec<i64> = layouts.iter().map(|fit| fit.threads).collect();
            layouts.retain(|fit| fit.threads == threads);
            if layouts.is_empty() {
                counts.sort_unstable();
                counts.dedup();
                let message = format!(
                    "no {} layout of {threads} threads fits the tile {}\nhelp: these counts do: {}",
                    atom.group(),
                    tuple(extents),
                    tuple(counts)
                );
                return Err(Refusal::new(ErrorKind::Tiling, message));
            }
        }
        Ok(WarpLayouts {
            group: atom.group(),
            plan: (atom.place(Operand::C) == Place::TensorMemory)
                .then(|| blackwell::Plan::new(&atom, extents)),
            layouts,
        })
    }
}

#[derive(Serialize)]
struct Tiles {
    layouts: Vec<Tile>,
}

#[derive(Serialize)]
struct Tile {
    swizzle: &'static str,
    /// The call that builds it.
    expression: String,
    layout: String,
    bytes: usize,
    alignment: usize,
    rust: String,
}

impl Tile {
    fn new(suggestion: &Suggestion, shape: &IntTuple, element: ElementType) -> Result<Self, Error> {
        let Suggestion {
            mode, atom, order, ..
        } = suggestion;
        let layout = atom.tile_to_shape_ordered(shape, order)?;
        let expression = if atom.tile_to_shape(shape) == Ok(layout) {
            format!("tile_to_shape({atom}, {shape})")
        } else {
            format!("tile_to_shape({atom}, {shape}, {order})")
        };
        let buffer = BufferSize::of(&layout, element)?;
        Ok(Self {
            swizzle: mode.name(),
            rust: format!("type Smem = layout!({expression});"),
            expression,
            layout: layout.to_string(),
            bytes: buffer.bytes(),
            alignment: buffer.alignment(),
        })
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.layouts.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(
                out,
                "{gap}{FAINT}// Swizzle: {}. {} bytes, aligned to {}.{FAINT:#}\n{}",
                tile.swizzle, tile.bytes, tile.alignment, tile.rust
            )?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct WarpLayouts {
    /// What issues the atom: a warp, a warpgroup, a subgroup.
    group: &'static str,
    layouts: Vec<WarpLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<blackwell::Plan>,
}

#[derive(Serialize)]
struct WarpLayout {
    layout: String,
    warp_tile: [i64; 3],
    threads: i64,
    accumulators: i64,
    operand_reads: i64,
}

impl WarpLayout {
    fn new(fit: Fit) -> Self {
        Self {
            layout: fit.warps.to_string(),
            warp_tile: fit.warp_tile,
            threads: fit.threads,
            accumulators: fit.accumulators,
            operand_reads: fit.operand_reads,
        }
    }
}

impl fmt::Display for WarpLayouts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (layout, tile) = (
            format!("{} layout", self.group),
            format!("{} tile", self.group),
        );
        let headings = [&layout, "threads", &tile, "C per thread", "A and B read"];
        let row = |fit: &WarpLayout| {
            [
                fit.layout.clone(),
                fit.threads.to_string(),
                tuple(fit.warp_tile),
                fit.accumulators.to_string(),
                fit.operand_reads.to_string(),
            ]
        };
        write_table(out, headings, self.layouts.iter().map(row))?;
        self.plan
            .iter()
            .try_for_each(|plan| write!(out, "\n{plan}"))
    }
}
