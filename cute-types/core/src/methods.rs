//! The algebra as methods of [`DynLayout`] and [`IntTuple`]. Each goes through the table of
//! operations, so it refuses in the same words as the macros.

use crate::operation::Operation;
use crate::value::Value;
use crate::{DynLayout, Error, IntTuple, MAX_LEAVES};

/// Defines methods by their operation, its operands and the pattern that its result has.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($($signature:tt)*) -> $result:tt
        = $operation:ident[$($operand:expr),*];)*) => {
        $(
            $(#[$doc])*
            pub const fn $name($($signature)*) -> Result<$result, Error> {
                use Value::*;
                Ok(methods!(@unwrap $result, tri!(Operation::$operation.apply(&[$($operand),*]))))
            }
        )*
    };
    (@unwrap DynLayout, $value:expr) => { methods!(@match $value, Layout(layout) => layout) };
    (@unwrap IntTuple, $value:expr) => { methods!(@match $value, Tuple(tuple) => tuple) };
    (@unwrap i64, $value:expr) => { methods!(@match $value, Tuple(int) => tri!(offset(&int))) };
    (@unwrap bool, $value:expr) => { methods!(@match $value, Bool(answer) => answer) };
    (@unwrap (DynLayout, i64), $value:expr) => { methods!(@match $value, Sliced(slice, at) => (slice, tri!(offset(&at)))) };
    (@unwrap (DynLayout, IntTuple), $value:expr) => { methods!(@match $value, Sliced(slice, at) => (slice, at)) };
    (@match $value:expr, $pattern:pat => $result:expr) => {
        match $value {
            $pattern => $result,
            _ => panic!("the table gives each operation one kind of result"),
        }
    };
}

/// The methods that the table declares for a `Layout`, or for a `Tuple`.
macro_rules! declared {
    ($wanted:ident $($(#[$page:meta])* $operation:ident = $name:ident $takes:tt $least:literal..=$most:literal $row:tt)*) => {
        $(declared! { @row $wanted $operation $row })*
    };
    (@row $wanted:ident $operation:ident {
        trait $trait:ident<$($operand:ident $(= $default:ty)?),*> for $this:ident $($second:ident)?
            -> $result:ident $(as $alias:ident)?;
        $($methods:tt)+
    }) => {
        declared! { @for $wanted $this $result $operation [$($second)?] $($methods)+ }
    };
    (@row $($no_method:tt)*) => {};
    (@for Layout $this:ident Same $($row:tt)*) => { declared! { @giving DynLayout Layout $($row)* } };
    (@for Tuple $this:ident Same $($row:tt)*) => { declared! { @giving IntTuple Tuple $($row)* } };
    (@for Layout Tuple $($other:tt)*) => {};
    (@for Tuple Layout $($other:tt)*) => {};
    (@for $wanted:ident $this:ident Layout $($row:tt)*) => { declared! { @giving DynLayout $this $($row)* } };
    (@for $wanted:ident $this:ident Tuple $($row:tt)*) => { declared! { @giving IntTuple $this $($row)* } };
    (@for $wanted:ident $this:ident Sliced $($row:tt)*) => { declared! { @giving (DynLayout, i64) $this $($row)* } };
    (@for $wanted:ident $this:ident Bool $($row:tt)*) => { declared! { @giving bool $this $($row)* } };
    (@for $wanted:ident $this:ident $number:ident $($row:tt)*) => { declared! { @giving i64 $this $($row)* } };
    (@giving $result:tt $this:ident $operation:ident [] $(
        $(#[$doc:meta])* fn $name:ident($($value:ident: $operand:ident as $kind:ident),*) $(without $($omitted:ident),+)?;
    )*) => {
        methods! {$(
            $(#[$doc])*
            fn $name(&self $(, $value: declared!(@type $kind $this))*) -> $result
                = $operation[$this(*self) $(, declared!(@value $kind $this $value))*];
        )*}
    };
    (@giving $result:tt $this:ident $operation:ident [second] $(
        $(#[$doc:meta])* fn $name:ident($value:ident: $operand:ident as $kind:ident);
    )*) => {
        methods! {$(
            $(#[$doc])*
            fn $name(&self, $value: declared!(@type $kind $this)) -> $result = $operation[declared!(@value $kind $this $value), $this(*self)];
        )*}
    };
    (@type Same $this:ident) => { declared!(@type $this $this) };
    (@type Layout $this:ident) => { &DynLayout };
    (@type Tuple $this:ident) => { &IntTuple };
    (@type Tiler $this:ident) => { &crate::Tiler };
    (@type Int $this:ident) => { i64 };
    (@value Same $this:ident $value:ident) => { Value::$this(*$value) };
    (@value Int $this:ident $value:ident) => { Value::int($value) };
    (@value $kind:ident $this:ident $value:ident) => { Value::$kind(*$value) };
}

/// Refuses the coordinate that a layout with basis strides gives in place of an offset.
const fn offset(result: &IntTuple) -> Result<i64, Error> {
    if result.is_tuple() {
        let error = Error::algebra(
            &text!["the result ", result, " is a coordinate, not an offset"],
            crate::Cause::BasisStride,
        );
        return Err(error.with_help(&text!["`coordinate` and `slice_and_coordinate` return it"]));
    }
    Ok(result.leaf(0))
}

impl DynLayout {
    crate::with_operations!(declared Layout);

    methods! {
        /// The compact layout of `shape` whose first mode runs fastest.
        fn column_major(shape: &IntTuple) -> DynLayout = MakeLayout[Tuple(*shape)];
        /// The compact layout of `shape` whose last mode runs fastest.
        fn row_major(shape: &IntTuple) -> DynLayout = RowMajor[Tuple(*shape)];
        /// The compact layout of `shape` whose modes of lower `order` run faster.
        fn ordered(shape: &IntTuple, order: &IntTuple) -> DynLayout = MakeOrderedLayout[Tuple(*shape), Tuple(*order)];
        /// `make_identity_layout`: the layout that maps each coordinate of `shape` to itself.
        fn identity(shape: &IntTuple) -> DynLayout = MakeIdentityLayout[Tuple(*shape)];
        /// `crd2idx` for any strides: with basis strides a coordinate, and otherwise the offset.
        fn coordinate(&self, at: &IntTuple) -> IntTuple = Crd2idx[Tuple(*at), Layout(*self)];
        /// `slice_and_offset` for any strides: with basis strides the fixed part is a coordinate.
        fn slice_and_coordinate(&self, at: &IntTuple) -> (DynLayout, IntTuple) = SliceAndOffset[Tuple(*at), Layout(*self)];
        /// `composition` with a layout that may be swizzled, which a [`Tiler`](crate::Tiler) cannot be.
        fn composition_with(&self, other: &DynLayout) -> DynLayout = Composition[Layout(*self), Layout(*other)];
        /// `get`: the mode that the indices of `path` lead to, as in `size<1,0>`.
        fn mode_at(&self, path: &IntTuple) -> DynLayout = Get[Layout(*self), Tuple(*path)];
        /// The same leaves without nesting.
        fn flatten(&self) -> DynLayout = Flatten[Layout(*self)];
    }

    /// The layout whose top-level modes are `modes`.
    pub const fn from_modes(modes: &[DynLayout]) -> Result<DynLayout, Error> {
        if modes.len() > MAX_LEAVES {
            return Err(Error::algebra(
                &text!["cannot join ", modes.len(), " modes"],
                crate::Cause::TooManyLeaves,
            ));
        }
        let mut operands = [Value::Bool(false); MAX_LEAVES];
        each!(i in 0, modes.len() => { operands[i] = Value::Layout(modes[i]); });
        let joined = tri!(Operation::MakeLayout.apply(operands.split_at(modes.len()).0));
        Ok(methods!(@match joined, Value::Layout(layout) => layout))
    }
}

impl IntTuple {
    crate::with_operations!(declared Tuple);

    methods! {
        /// `get`: the mode that the indices of `path` lead to, as in `size<1,0>`.
        fn mode_at(&self, path: &IntTuple) -> IntTuple = Get[Tuple(*self), Tuple(*path)];
    }

    /// Whether `other` nests as `self` does, but for splitting its leaves further.
    pub const fn weakly_congruent(&self, other: &IntTuple) -> bool {
        crate::algebra::shape::refines(self, other, false)
    }

    /// Whether every coordinate of `self` is one of `other`, and the sizes agree.
    pub const fn compatible(&self, other: &IntTuple) -> bool {
        crate::algebra::shape::refines(self, other, true)
    }
}
