//! The steps from a tile to its shared-memory descriptor, in the order in which the rule checks.

use cute_types_core::hardware::{
    Descriptor, Descriptors, ElementType, Gmma, Major, SwizzleMode, TensorCore, Umma,
};
use cute_types_core::notation::Node;
use cute_types_core::{DynLayout, Error, ErrorKind, IntTuple, Tiler};

use super::step::{Outcome, Steps, Stop};

/// Descriptors count in units of 16 bytes.
const UNIT_BITS: i64 = 128;

/// Adds nothing unless `call` asks for descriptors, with operands of the right kinds.
pub fn retrace(
    steps: &mut Steps,
    name: &str,
    call: Node<'_>,
    refusal: Option<Error>,
) -> Outcome<()> {
    let Some((operand, block)) = read(call) else {
        return Ok(());
    };
    match (name, block) {
        ("gmma_desc", None) => operand.single::<Gmma>(steps, refusal),
        ("umma_desc", None) => operand.single::<Umma>(steps, refusal),
        ("gmma_descs", Some(block)) => operand.staged::<Gmma>(steps, block, refusal),
        ("umma_descs", Some(block)) => operand.staged::<Umma>(steps, block, refusal),
        _ => Ok(()),
    }
}

fn read(call: Node<'_>) -> Option<(Operand, Option<i64>)> {
    let mut operands = call.children();
    let operand = Operand {
        tile: operands.next()?.layout().ok()?,
        element: operands.next()?.text().parse().ok()?,
        major: operands.next()?.text().parse().ok()?,
    };
    let block = match operands.next() {
        Some(block) => Some(block.value().ok()?.to_int().ok()?),
        None => None,
    };
    operands.next().is_none().then_some((operand, block))
}

/// Stops at the current step if it is the one that checks for this kind of refusal.
fn check(refusal: Option<Error>, kind: ErrorKind) -> Outcome<()> {
    match refusal {
        Some(error) if error.kind() == kind => Err(error.into()),
        _ => Ok(()),
    }
}

struct Operand {
    tile: DynLayout,
    element: ElementType,
    major: Major,
}

impl Operand {
    /// The elements in a unit.
    fn unit(&self) -> i64 {
        UNIT_BITS / self.element.storage_bits()
    }

    fn single<C: TensorCore>(&self, steps: &mut Steps, refusal: Option<Error>) -> Outcome<()> {
        let mode = self.format(steps, refusal)?;
        let tile = self.tile.unswizzled();
        let modes = steps.within("coalesce MN and K", |_| {
            if tile.rank() != 2 {
                check(refusal, ErrorKind::Profile)?;
            }
            Ok(tile.coalesce_by(&IntTuple::flat(&[1, 1])?)?)
        })?;
        let contiguous = modes.mode(usize::from(self.major == Major::K));
        steps.within(format!("the stride along {}", self.major), |_| {
            let stride = contiguous.stride().leaf(0);
            if stride != 1 && contiguous.size() > 1 {
                check(refusal, ErrorKind::Stride)?;
            }
            Ok(stride)
        })?;
        steps.within("the extents (MN,K)", |_| {
            check(refusal, ErrorKind::Extent)?;
            Ok(IntTuple::flat(&[
                modes.mode(0).size(),
                modes.mode(1).size(),
            ])?)
        })?;
        self.profile(steps, &modes, mode, refusal)?;
        steps.within("encode the fields, in bytes", |_| {
            let descriptor = Descriptor::<C>::new(&self.tile, self.element, self.major)?;
            Ok(format!(
                "start {}, LBO {}, SBO {}",
                descriptor.start_address(),
                descriptor.leading_byte_offset(),
                descriptor.stride_byte_offset()
            ))
        })?;
        Ok(())
    }

    /// The element type and the swizzle.
    fn format(&self, steps: &mut Steps, refusal: Option<Error>) -> Outcome<SwizzleMode> {
        let (element, major) = (self.element, self.major);
        steps.within(
            format!("elements of {major}-major {element} in a unit of 16 bytes"),
            |_| {
                check(refusal, ErrorKind::Element)?;
                Ok(self.unit())
            },
        )?;
        let swizzle = self.tile.swizzle().filter(|swizzle| swizzle.bits() > 0);
        let step = match swizzle {
            Some(swizzle) => format!("the swizzle mode of {swizzle} on {element} offsets"),
            None => "the swizzle mode".to_owned(),
        };
        steps.within(step, |_| {
            check(refusal, ErrorKind::Swizzle)?;
            let mode = SwizzleMode::ALL
                .iter()
                .find(|mode| mode.swizzle(element) == swizzle);
            mode.copied()
                .ok_or_else(|| Stop::Fails("the hardware has no such swizzle".to_owned()))
        })
    }

    /// Divides the tile into the groups that the hardware reads, and compares their strides.
    fn profile(
        &self,
        steps: &mut Steps,
        modes: &DynLayout,
        mode: SwizzleMode,
        refusal: Option<Error>,
    ) -> Outcome<()> {
        let (unit, row) = (self.unit(), self.unit() * mode.row_bytes() / 16);
        let atom = mode.atom(self.element, self.major);
        let group = match self.major {
            Major::K => [atom.mode(0).size(), unit],
            Major::MN => [row.min(modes.mode(0).size()), atom.mode(1).size()],
        };
        let (group_shape, [mn, k]) = (IntTuple::flat(&group)?, group);
        let divided = steps.within(format!("divide into groups of {group_shape}"), |_| {
            check(refusal, ErrorKind::Profile)?;
            Ok(modes.logical_divide(&Tiler::shape(&group_shape)?)?)
        })?;
        let strides = match (self.major, mode) {
            (Major::K, SwizzleMode::None) => format!("(({row},SBO),(1,LBO))"),
            (Major::K, _) => format!("(({row},SBO),(1,{unit}))"),
            (Major::MN, SwizzleMode::None) => format!("((1,SBO),({row},LBO))"),
            (Major::MN, _) => format!("((1,LBO),({row},SBO))"),
        };
        steps.within(format!("match (({mn},_),({k},_)):{strides}"), |_| {
            check(refusal, ErrorKind::Stride)?;
            let [along_mn, along_k] =
                [0, 1].map(|mode| divided.mode(mode).mode(1).stride().leaf(0));
            Ok(format!(
                "groups are {along_mn} elements apart along MN and {along_k} along K"
            ))
        })?;
        Ok(())
    }

    fn staged<C: TensorCore>(
        &self,
        steps: &mut Steps,
        block: i64,
        refusal: Option<Error>,
    ) -> Outcome<()> {
        let (element, major, depth) = (self.element, self.major, 2 * self.unit());
        if refusal
            .is_some_and(|error| matches!(error.kind(), ErrorKind::Element | ErrorKind::Swizzle))
        {
            self.format(steps, refusal)?;
        }
        let step = format!(
            "the first instruction's part: composition({}, [{block},{depth}])",
            self.tile
        );
        let tile = steps.within(step, |_| {
            check(refusal, ErrorKind::Extent)?;
            let part = Tiler::shape(&IntTuple::flat(&[block, depth])?)?;
            Ok(self
                .tile
                .composition(&part)
                .map_err(|error| refusal.unwrap_or(error))?)
        })?;
        steps.within("its descriptor", |steps| {
            let first = Descriptor::<C>::new(&tile, element, major);
            Self {
                tile,
                element,
                major,
            }
            .single::<C>(steps, first.err())?;
            Ok(first?)
        })?;
        let all = Descriptors::<C>::new(&self.tile, element, major, block);
        let step = "what (block,K step,stage) adds to its start, in units";
        steps.add(step, all.map(|all| all.steps()))?;
        Ok(())
    }
}
