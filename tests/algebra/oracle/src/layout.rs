//! Layouts as functions.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use crate::Tree;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Layout {
    pub shape: Tree,
    pub stride: Tree,
    /// `B`, `M` and `S`.
    pub swizzle: Option<[i128; 3]>,
    pub offset: i128,
}

impl Layout {
    pub fn new(shape: Tree, stride: Tree) -> Self {
        Self {
            shape,
            stride,
            swizzle: None,
            offset: 0,
        }
    }

    pub fn leaf(extent: i128, stride: i128) -> Self {
        Self::new(Tree::Int(extent), Tree::Int(stride))
    }

    pub fn join(modes: &[Self]) -> Self {
        let parts = modes
            .iter()
            .map(|mode| (mode.shape.clone(), mode.stride.clone()));
        let (shape, stride) = parts.unzip();
        Self::new(Tree::Tuple(shape), Tree::Tuple(stride))
    }

    pub fn column_major(shape: &Tree) -> Self {
        Self::ordered(shape, &Tree::Int(0)).expect("one order stands for any shape")
    }

    /// The compact layout in which parts of lower `order` run faster.
    pub fn ordered(shape: &Tree, order: &Tree) -> Option<Self> {
        let mut keys = Vec::new();
        for (key, part) in order.align(shape)? {
            keys.extend(part.leaves().iter().map(|_| key.leaves()[0]));
        }
        let extents = shape.leaves();
        let mut strides = (0..keys.len()).map(|i| {
            let faster = (0..keys.len()).filter(|&j| (keys[j], j) < (keys[i], i));
            if extents[i] == 1 {
                0
            } else {
                faster.map(|j| extents[j]).product()
            }
        });
        Some(Self::new(shape.clone(), shape.refill(&mut strides)))
    }

    pub fn unswizzled(&self) -> Self {
        Self::new(self.shape.clone(), self.stride.clone())
    }

    /// `self` under the swizzle and offset of `source`.
    pub fn under(self, source: &Self) -> Self {
        Self {
            swizzle: source.swizzle,
            offset: source.offset,
            ..self
        }
    }

    /// Without the swizzle.
    pub fn modes(&self) -> Vec<Self> {
        let parts = self.shape.modes().iter().zip(self.stride.modes());
        parts
            .map(|(shape, stride)| Self::new(shape.clone(), stride.clone()))
            .collect()
    }

    /// Each extent with its stride.
    pub fn leaves(&self) -> Vec<(i128, i128)> {
        self.shape
            .leaves()
            .into_iter()
            .zip(self.stride.leaves())
            .collect()
    }

    pub fn size(&self) -> i128 {
        self.shape.size()
    }

    /// The layout as a function of any index: the last leaf takes all that the others leave.
    pub fn function(&self) -> impl Fn(i128) -> i128 + use<> {
        let mut leaves = self.leaves();
        let (_, last_stride) = leaves.pop().expect("a layout has a leaf");
        let (swizzle, start) = (self.swizzle, self.offset);
        move |mut index| {
            let mut offset = start;
            for (extent, stride) in &leaves {
                offset += index % extent * stride;
                index /= extent;
            }
            offset += index * last_stride;
            let [bits, base, shift] = swizzle.unwrap_or_default();
            for bit in base..base + bits {
                let (read, flipped) = (bit + shift.max(0), bit - shift.min(0));
                offset ^= (offset >> read & 1) << flipped;
            }
            offset
        }
    }

    pub fn offsets(&self) -> Vec<i128> {
        (0..self.size()).map(self.function()).collect()
    }

    pub fn image(&self) -> BTreeSet<i128> {
        self.offsets().into_iter().collect()
    }

    /// Each offset of `inner`, mapped through `self`.
    pub fn after(&self, inner: &Self) -> Vec<i128> {
        inner.offsets().into_iter().map(self.function()).collect()
    }
}

/// Whether some layout has exactly these offsets, by trying every extent for its first mode.
pub fn is_layout(offsets: &[i128]) -> bool {
    let count = offsets.len();
    let first_mode_fits = |extent: usize| {
        let sum = |i: usize| offsets[i - i % extent] + (i % extent) as i128 * offsets[1];
        let starts = || offsets.iter().step_by(extent).copied().collect::<Vec<_>>();
        count % extent == 0 && (0..count).all(|i| offsets[i] == sum(i)) && is_layout(&starts())
    };
    offsets[0] == 0 && (count == 1 || (2..=count).any(first_mode_fits))
}

impl Display for Layout {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Some([bits, base, shift]) = self.swizzle {
            write!(out, "Sw<{bits},{base},{shift}> o {} o ", self.offset)?;
        }
        write!(out, "{}:{}", self.shape, self.stride)
    }
}
