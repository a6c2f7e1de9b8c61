//! Arithmetic that one thread does on whole tensors, and how the modes of a product must agree.

use core::ops::{Add, Mul};

use cute_types_core::text;

pub(crate) use super::access::{check_same_size, require_copy};
use super::{Readable, Settable, Tensor};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::verdict::{Allowed, Holds};
use crate::executor::{Copies, InRegisters, Multiplies, OneThread};
use crate::layout::extent_of;
use crate::{Cause, Checked, DynLayout, Error, ErrorKind, IsLayout, Operand};

const V: usize = 0;
const M: usize = 1;
const N: usize = 2;
const K: usize = 3;

/// The axis of each mode of A, B and C, by their ranks. With an atom, V counts each operand's own values.
const fn axes(ranks: [usize; 3], with_atom: bool) -> Option<[&'static [usize]; 3]> {
    Some(match (ranks, with_atom) {
        ([1, 1, 1], false) => [&[V], &[V], &[V]],
        ([1, 1, 2], false) => [&[M], &[N], &[M, N]],
        ([2, 2, 2], false) => [&[M, K], &[N, K], &[M, N]],
        ([2, 2, 3], _) => [&[V, M], &[V, N], &[V, M, N]],
        ([3, 3, 3], _) => [&[V, M, K], &[V, N, K], &[V, M, N]],
        _ => return None,
    })
}

/// Refuses the layouts of an atom's A, B and C if their ranks or their static extents disagree.
pub const fn check(layouts: [&DynLayout; 3]) -> Result<(), Error> {
    let [a, b, c] = layouts;
    let cause = 'cause: {
        let Some(axes) = axes([a.rank(), b.rank(), c.rank()], true) else {
            break 'cause text![
                "their ranks are ",
                a.rank(),
                ", ",
                b.rank(),
                " and ",
                c.rank(),
                ", and gemm multiplies (V,M) by (V,N) or (V,M,K) by (V,N,K) into (V,M,N)"
            ];
        };
        let (mut seen, mut position) = ([None::<(usize, i64)>; 4], 0);
        while position < 9 {
            let (operand, mode) = (position / 3, position % 3);
            position += 1;
            if mode >= axes[operand].len() || mode == 0 {
                continue;
            }
            let (axis, shape) = (axes[operand][mode], layouts[operand].mode(mode));
            match seen[axis] {
                _ if !shape.shape().is_known() => {}
                Some((other, extent)) if extent != shape.size() => {
                    let names = ["A", "B", "C"];
                    break 'cause text![
                        "along ",
                        ["V", "M", "N", "K"][axis],
                        ", ",
                        names[other],
                        " has ",
                        extent,
                        " and ",
                        names[operand],
                        " has ",
                        shape.size()
                    ];
                }
                _ => seen[axis] = Some((operand, shape.size())),
            }
        }
        return Ok(());
    };
    let headline = text![
        "cannot multiply ",
        a.shape(),
        " by ",
        b.shape(),
        " into ",
        c.shape()
    ];
    Err(Error::new(ErrorKind::Mismatch, &headline, &cause))
}

/// Whether the static extents after mode 0 are the same.
pub const fn rests_agree(one: &DynLayout, other: &DynLayout) -> bool {
    let mut mode = 1;
    while mode < one.rank() && one.rank() == other.rank() {
        let (mine, theirs) = (one.mode(mode), other.mode(mode));
        if mine.shape().is_known() && theirs.shape().is_known() && mine.size() != theirs.size() {
            return false;
        }
        mode += 1;
    }
    one.rank() == other.rank()
}

/// `()` if the extents of these layouts are static, and otherwise `Result<(), Cause>`.
pub type Done<A, B, C = B> = Checked<Shapes<A, B, C>, ()>;

type Shapes<A, B, C> = (
    <A as IsLayout>::Extents,
    <B as IsLayout>::Extents,
    <C as IsLayout>::Extents,
);

#[inline(always)]
pub fn done<A: IsLayout, B: IsLayout, C: IsLayout>(status: Result<(), Cause>) -> Done<A, B, C> {
    <Shapes<A, B, C> as Operand>::Static::checked((), status)
}

#[inline(always)]
pub fn agree(first: i64, second: i64) -> Result<(), Cause> {
    match first == second {
        true => Ok(()),
        false => Err(Cause::ExtentsDiffer { first, second }),
    }
}

/// The extents V, M, N and K of a product that [`check`] has passed.
pub struct Product(pub [i64; 4]);

impl Product {
    #[inline(always)]
    pub fn of<A: IsLayout, B: IsLayout, C: IsLayout>(
        a: A,
        b: B,
        c: C,
        with_atom: bool,
    ) -> Result<Self, Cause> {
        let [of_a, of_b, of_c] = const {
            match axes([A::RANK, B::RANK, C::RANK], false) {
                Some(axes) => [modes(axes[0]), modes(axes[1]), modes(axes[2])],
                None => [[None; 4]; 3],
            }
        };
        let (a, b, c) = (along(a, of_a), along(b, of_b), along(c, of_c));
        agree(a[M], c[M])?;
        agree(b[N], c[N])?;
        agree(a[K], b[K])?;
        if !with_atom {
            agree(a[V], c[V])?;
            agree(b[V], c[V])?;
        }
        Ok(Self([c[V], c[M], c[N], a[K]]))
    }
}

/// The mode that lies along each axis.
const fn modes(axes: &[usize]) -> [Option<usize>; 4] {
    let (mut modes, mut mode) = ([None; 4], 0);
    while mode < axes.len() {
        modes[axes[mode]] = Some(mode);
        mode += 1;
    }
    modes
}

#[inline(always)]
fn along(layout: impl IsLayout, [v, m, n, k]: [Option<usize>; 4]) -> [i64; 4] {
    [
        extent_of(layout, v),
        extent_of(layout, m),
        extent_of(layout, n),
        extent_of(layout, k),
    ]
}

/// `Add` and `Mul` as one bound, whose failure is one error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no arithmetic",
    note = "a format of `element` only holds bits: with the feature `half`, use `half::f16` or `half::bf16`"
)]
pub trait Arithmetic: Sized + Add<Output = Self> + Mul<Output = Self> {}

#[diagnostic::do_not_recommend]
impl<T: Add<Output = T> + Mul<Output = T>> Arithmetic for T {}

impl<Storage: Settable, L: IsLayout> Tensor<Storage, L> {
    /// Sets every element to zero, which is its `Default`.
    #[inline(always)]
    pub fn clear(&mut self)
    where
        Storage::Item: Default,
    {
        self.fill(Default::default());
    }

    /// As [`copy_from`](Self::copy_from), for the indices at which `predicate` is `true`.
    #[inline(always)]
    pub fn copy_if<P: Readable<Item = bool>, PL: IsLayout, From, FL: IsLayout, Verdict: Holds>(
        &mut self,
        predicate: &Tensor<P, PL>,
        source: &Tensor<From, FL>,
    ) -> Allowed<Verdict, Done<L, PL, FL>>
    where
        OneThread: Copies<(PL, FL), L, Verdict>,
        From: Readable<Item = Storage::Item>,
    {
        const { require_copy::<FL, L>() };
        let status =
            check_same_size(source.size(), self.size()).and(agree(predicate.size(), self.size()));
        if status.is_ok() {
            for (index, (is_chosen, value)) in (0i64..).zip(predicate.iter().zip(source)) {
                if is_chosen {
                    self.set(index, value);
                }
            }
        }
        done::<L, PL, FL>(status)
    }

    /// `self = alpha·x + beta·self`, index by index. If `beta` is zero the old elements do not count, even
    /// where they are NaN.
    #[inline(always)]
    pub fn axpby<X: Readable<Item: Into<Storage::Item>>, XL: IsLayout, Verdict: Holds>(
        &mut self,
        alpha: Storage::Item,
        x: &Tensor<X, XL>,
        beta: Storage::Item,
    ) -> Allowed<Verdict, Done<L, XL>>
    where
        OneThread: Copies<XL, L, Verdict>,
        Storage::Item: Arithmetic + PartialEq + Default,
    {
        const { require_copy::<XL, L>() };
        let status = check_same_size(x.size(), self.size());
        if status.is_ok() {
            for (index, x) in (0i64..).zip(x) {
                let scaled = alpha * x.into();
                match self.get(index) {
                    Some(old) if beta != Default::default() => self.set(index, scaled + beta * old),
                    _ => self.set(index, scaled),
                };
            }
        }
        done::<L, XL, XL>(status)
    }

    /// `self += a·bᵀ` by one thread. As in CuTe, the ranks say what is multiplied:
    ///
    /// | `a` | `b` | `self` | |
    /// |---|---|---|---|
    /// | `(V)` | `(V)` | `(V)` | element by element |
    /// | `(M)` | `(N)` | `(M,N)` | an outer product |
    /// | `(M,K)` | `(N,K)` | `(M,N)` | a matrix product |
    /// | `(V,M)` | `(V,N)` | `(V,M,N)` | an outer product for each `v` |
    /// | `(V,M,K)` | `(V,N,K)` | `(V,M,N)` | a matrix product for each `v` |
    #[inline(always)]
    pub fn gemm<A, AL: IsLayout, B, BL: IsLayout, Verdict: Holds>(
        &mut self,
        a: &Tensor<A, AL>,
        b: &Tensor<B, BL>,
    ) -> Allowed<Verdict, Done<AL, BL, L>>
    where
        OneThread: Multiplies<AL, BL, L, InRegisters, Verdict>,
        A: Readable<Item: Into<Storage::Item>>,
        B: Readable<Item: Into<Storage::Item>>,
        Storage::Item: Arithmetic,
    {
        let product = Product::of(a.layout(), b.layout(), self.layout(), false);
        if let Ok(Product([values, rows, columns, steps])) = product {
            for k in 0..steps {
                for n in 0..columns {
                    for m in 0..rows {
                        for v in 0..values {
                            let at = |first, extent, second| v + values * (first + extent * second);
                            let index = at(m, rows, n);
                            if let (Some(a), Some(b), Some(c)) = (
                                a.get(at(m, rows, k)),
                                b.get(at(n, columns, k)),
                                self.get(index),
                            ) {
                                self.set(index, c + a.into() * b.into());
                            }
                        }
                    }
                }
            }
        }
        done::<AL, BL, L>(product.map(drop))
    }
}
