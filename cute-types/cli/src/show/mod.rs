//! `cute show`

mod lanes;
mod offsets;
mod threads;
mod tiles;

use std::fmt::Display;

use cute_types_core::calls::Answer;
use cute_types_core::hardware::ElementType;
use cute_types_core::notation::evaluate;
use cute_types_core::tiling::{
    Atom, DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma, Operand, Place,
};
use cute_types_core::{Error, ErrorKind, Tiler};

use crate::operand::{self, Words, optional};
use crate::picture::Picture;
use crate::refusal::Refusal;
use crate::report::Report;
use offsets::Colouring;

/// The most cells of one grid of threads, or of all grids of one layout's offsets.
const MAX_CELLS: i64 = 1 << 16;

/// Draw a layout, an atom or a tiling
///
/// A layout's first mode runs down and its second across; further modes give one grid each. A
/// swizzled layout is drawn before and after its swizzle. The name of an atom, or a call such as
/// tiled_mma(...), draws the thread and value that hold each element.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("view").args(["tile", "banks", "tv", "tmem"]))]
pub struct Show {
    #[command(flatten)]
    pub subject: Words,
    /// Print SVG
    #[arg(long, conflicts_with = "json")]
    pub svg: bool,
    /// The columns that text may take [default: the terminal's, or 120]
    #[arg(long, value_name = "COLUMNS", conflicts_with = "svg")]
    pub width: Option<u16>,

    /// Colour the tiles that a divide by TILER cuts
    #[arg(long, value_name = "TILER", help_heading = "For a layout")]
    tile: Option<String>,
    /// Colour by shared-memory bank, for elements of this type
    #[arg(long, value_name = "ELEMENT", help_heading = "For a layout")]
    banks: Option<ElementType>,
    /// Read the layout as (thread,value) to the index in a tile of this shape
    #[arg(long, value_name = "SHAPE", help_heading = "For a layout")]
    tv: Option<String>,
    /// Draw tensor memory by lane and column, for elements of this type
    #[arg(long, value_name = "ELEMENT", help_heading = "For a layout")]
    tmem: Option<ElementType>,

    /// Repeat the atom: the layout from (M,N,K) to the warp
    #[arg(long, value_name = "LAYOUT", help_heading = "For an MMA atom")]
    warps: Option<String>,
    /// Reorder or widen M, N and K, as the last argument of CuTe's TiledMMA does
    #[arg(long, value_name = "TILER", help_heading = "For an MMA atom")]
    permutation: Option<String>,
    /// Draw only A, B, C, SFA or SFB
    #[arg(long, value_parser = operand_named, help_heading = "For an MMA atom")]
    operand: Option<Operand>,

    /// The type of the values that it moves
    #[arg(long, help_heading = "For a copy atom")]
    element: Option<ElementType>,
    /// Repeat the atom: the layout from a position to the thread
    #[arg(long, value_name = "LAYOUT", requires_all = ["values", "element"])]
    #[arg(help_heading = "For a copy atom")]
    threads: Option<String>,
    /// The layout of each thread's block of values
    #[arg(
        long,
        value_name = "LAYOUT",
        requires = "threads",
        help_heading = "For a copy atom"
    )]
    values: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  cute show '(4,(2,4)):(2,(1,8))'
  cute show '(8,8):(8,1)' --tile '(4,2)'
  cute show 'Sw<3,0,5> o (8,8):(32,1)' --banks f32
  cute show '((16,4),8):((65536,2097152),1)' --tmem f32
  cute show SM80_16x8x16_F32F16F16F32_TN --warps '(2,2,1)' --svg > mma.svg
  cute show 'UniversalCopy<u64>' --element f16 --threads '(8,4):(4,1)' --values '(1,4)'";

fn operand_named(name: &str) -> Result<Operand, &'static str> {
    let is_named = |operand: &Operand| operand.name().eq_ignore_ascii_case(name);
    Operand::ALL
        .into_iter()
        .find(is_named)
        .ok_or("the choices are A, B, C, SFA, SFB")
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Layout,
    Mma,
    Copy,
    TiledMma,
    TiledCopy,
}

impl Subject {
    fn name(self) -> &'static str {
        [
            "a layout",
            "an MMA atom",
            "a copy atom",
            "a tiled MMA",
            "a tiled copy",
        ][self as usize]
    }
}

impl Show {
    pub fn run(&self) -> Result<Report, Refusal> {
        let source = self.subject.text();
        let subject = match source.parse::<Atom>() {
            Ok(atom) => Some(Answer::Atom(atom)),
            Err(error) if resembles_an_atom(&error) => return Err(error.into()),
            Err(_) => evaluate(&source).ok(),
        };
        let picture = match &subject {
            Some(Answer::Atom(Atom::Mma(atom))) => self.of_mma(atom),
            Some(Answer::Atom(Atom::Copy(atom))) => self.of_copy(atom),
            Some(Answer::Mma(mma)) => self.of_tiled_mma(mma),
            Some(Answer::Copy(copy)) => {
                self.check_options(Subject::TiledCopy)?;
                lanes::of_copy(copy, &source)
                    .unwrap_or_else(|| threads::of_tiled_copy(copy, source.trim().to_owned()))
            }
            _ => self.of_layout(&source),
        }?;
        Ok(Report::drawn(picture, self.width.unwrap_or(120).into()))
    }

    /// Refuses an option that would have no effect on `subject`.
    fn check_options(&self, subject: Subject) -> Result<(), Refusal> {
        let options = [
            ("--tile", self.tile.is_some(), Subject::Layout),
            ("--banks", self.banks.is_some(), Subject::Layout),
            ("--tv", self.tv.is_some(), Subject::Layout),
            ("--tmem", self.tmem.is_some(), Subject::Layout),
            ("--warps", self.warps.is_some(), Subject::Mma),
            ("--permutation", self.permutation.is_some(), Subject::Mma),
            (
                "--operand",
                self.operand.is_some() && subject != Subject::TiledMma,
                Subject::Mma,
            ),
            ("--threads", self.threads.is_some(), Subject::Copy),
            ("--element", self.element.is_some(), Subject::Copy),
        ];
        match options
            .iter()
            .find(|(_, is_given, owner)| *is_given && *owner != subject)
        {
            Some((option, _, owner)) => Err(Refusal::usage(format!(
                "{option} is for {}, and this is {}",
                owner.name(),
                subject.name()
            ))),
            None => Ok(()),
        }
    }

    fn of_layout(&self, source: &str) -> Result<Picture, Refusal> {
        let layout = match self.banks {
            Some(element) => operand::tile(source, element)?,
            None => operand::layout(source)?,
        };
        self.check_options(Subject::Layout)?;
        if let Some(element) = self.tmem {
            return lanes::of_layout(&layout, element);
        }
        if let Some(shape) = &self.tv {
            layout.check_offsets()?;
            return threads::of_layout(&layout, operand::extents(shape, "(rows,columns)")?);
        }
        let colouring = match (optional(&self.tile, operand::tiler)?, self.banks) {
            (Some(tiler), _) => Colouring::Tile(tiler),
            (_, Some(element)) => Colouring::Bank(element),
            _ => Colouring::Offset,
        };
        let mut picture = offsets::draw(&layout, &colouring)?;
        let readings =
            |element| operand::byte_reading(operand::parse(source).ok()?.root(), element);
        if let Some((_, words)) = self.banks.and_then(readings) {
            picture.legend = format!("{}; {words}", picture.legend);
        }
        Ok(picture)
    }

    fn operands(&self, atom: &DynMmaAtom) -> Result<Vec<Operand>, Refusal> {
        // Every thread of a `wgmma` sees all of an operand in shared memory, which makes no picture.
        let is_dealt_out = |operand: &Operand| {
            let threads = atom.layout(*operand).map(|layout| layout.mode(0));
            threads.is_some_and(|threads| threads.size() == 1 || threads.cosize() != Ok(1))
        };
        Ok(match self.operand {
            Some(operand) if atom.layout(operand).is_some() => vec![operand],
            Some(operand) => {
                let message = format!("{} has no operand {}", atom.name, operand.name());
                return Err(Refusal::new(ErrorKind::Tiling, message));
            }
            None => Operand::ALL.into_iter().filter(is_dealt_out).collect(),
        })
    }

    fn of_tiled_mma(&self, mma: &DynTiledMma) -> Result<Picture, Refusal> {
        self.check_options(Subject::TiledMma)?;
        let arrangement = format!("threads {}", mma.thread_layout());
        threads::of_tiled_mma(mma, &arrangement, &self.operands(mma.atom())?)
    }

    fn of_mma(&self, atom: &DynMmaAtom) -> Result<Picture, Refusal> {
        self.check_options(Subject::Mma)?;
        let operands = self.operands(atom)?;
        if self.warps.is_none() && self.permutation.is_none() {
            // No thread holds an operand of `tcgen05.mma`.
            if self.operand.is_none() && atom.place(Operand::C) == Place::TensorMemory {
                return lanes::of_mma_atom(atom);
            }
            return threads::of_mma_atom(atom, &operands);
        }
        let warps = operand::layout(self.warps.as_deref().unwrap_or("(1,1,1)"))?;
        let permutation = optional(&self.permutation, operand::tiler)?.unwrap_or(Tiler::KEEP);
        threads::of_tiled_mma(
            &DynTiledMma::new(atom, &warps, &permutation)?,
            &format!("{}s {warps}", atom.group()),
            &operands,
        )
    }

    fn of_copy(&self, atom: &DynCopyAtom) -> Result<Picture, Refusal> {
        self.check_options(Subject::Copy)?;
        let (Some(threads), Some(values), Some(element)) =
            (&self.threads, &self.values, self.element)
        else {
            return threads::of_copy_atom(atom, self.element);
        };
        let (threads, values) = (operand::layout(threads)?, operand::layout(values)?);
        let title = format!(
            "{} of {element}, threads {threads}, values {values}",
            atom.name
        );
        threads::of_tiled_copy(&DynTiledCopy::new(atom, element, &threads, &values)?, title)
    }
}

/// Whether the table knows a near name, or knows the name and refuses its arguments.
fn resembles_an_atom(error: &Error) -> bool {
    error.fix().is_some() || error.kind() != ErrorKind::Syntax
}

/// `size` is a count and what it counts.
fn too_large(what: impl Display, size: String, limit: i64, help: &str) -> Refusal {
    let message =
        format!("cannot draw {what}\nit has {size}, and the limit is {limit}\nhelp: {help}");
    Refusal::new(ErrorKind::Range, message)
}
