//! One instruction as a type: which thread supplies which element.

use cute_types_core::internal::Text;
use cute_types_core::tiling::{DynCopyAtom, DynMmaAtom};

use super::source::Source;
use crate::engine::numbers::boolean::Bool;
use crate::layout::Exchanges;
use crate::operand::sealed::Sealed;
use crate::{Element, Error, IsLayout, Operand};

/// A matrix multiply-accumulate instruction, from [`atom!`](crate::atom!) or
/// [`mma_atom!`](crate::mma_atom!).
///
/// Each layout maps `(thread,value)` to a column-major index in its operand.
#[diagnostic::on_unimplemented(
    message = "this is not an MMA atom",
    note = "`cute atoms` lists them; that of a tiled MMA is `<Mma as IsTiledMma>::Atom`"
)]
pub trait MmaAtom: Sealed + 'static {
    /// `(M,N,K)`
    type Shape: Operand;
    /// The id of each thread that takes part.
    type ThreadIds: IsLayout;
    /// Into `(M,K)`.
    type LayoutA: IsLayout;
    /// Into `(N,K)`.
    type LayoutB: IsLayout;
    /// Into `(M,N)`.
    type LayoutC: IsLayout;
    /// Into the scales of A, or `()` unless threads hold scales.
    type LayoutSfa: Operand;
    /// Into the scales of B, or `()` unless threads hold scales.
    type LayoutSfb: Operand;
    /// The format of A.
    type ElementA: Element;
    /// The format of B.
    type ElementB: Element;
    /// The format of C.
    type ElementC: Element;
    /// Where it finds A.
    type SourceA: Source;
    /// Where it finds B.
    type SourceB: Source;
    /// Where it keeps C.
    type SourceC: Source;

    /// M, N and K as numbers.
    const SHAPE: [i64; 3] = crate::accept(Self::ATOM).shape;

    #[doc(hidden)]
    const ATOM: Result<DynMmaAtom, Error>;
}

/// A copy instruction, from [`atom!`](crate::atom!) or [`copy_atom!`](crate::copy_atom!).
///
/// Each layout maps `(thread,value)` to a bit.
#[diagnostic::on_unimplemented(
    message = "this is not a copy atom",
    note = "`cute atoms` lists them; that of a tiled copy is `<Load as IsTiledCopy>::Atom`"
)]
pub trait CopyAtom: Sealed + 'static {
    /// The id of each thread that takes part.
    type ThreadIds: IsLayout;
    /// What each thread reads.
    type Source: IsLayout;
    /// What each thread writes.
    type Destination: IsLayout;
    /// The one of the two that a tiled copy's own layout describes.
    type Reference: IsLayout;

    #[doc(hidden)]
    type AddressesSource: Bool;
    #[doc(hidden)]
    type AddressesDestination: Bool;
    /// Whether a thread's part of that side may have other elements than its values.
    #[doc(hidden)]
    type ExchangesSource: Bool;
    #[doc(hidden)]
    type ExchangesDestination: Bool;
    #[doc(hidden)]
    const ATOM: DynCopyAtom;
}

impl<Atom: CopyAtom> Exchanges for Atom {
    const NAME: Option<Text> = match Atom::ATOM.source.equals(&Atom::ATOM.destination) {
        true => None,
        false => Some(Atom::ATOM.name),
    };
}

/// The types that the macros spell atoms with. The table itself stays in the value engine, where it
/// costs a user nothing to compile.
#[allow(missing_docs, reason = "macros reach it, but it is not public")]
pub mod spelled {
    use cute_types_core::internal::Value;
    use cute_types_core::put;
    use cute_types_core::tiling::{Access, Form, Scaling};
    use typenum::{False, True};

    use super::*;
    use crate::engine::numbers::boolean::{And, Not};
    use crate::engine::numbers::num::IsOne;
    use crate::engine::terms::tree::Size;
    use crate::hardware::Major;
    use crate::layout::TreeIn;
    use crate::reflection::{integers, reflect};
    use crate::tiling::source::Registers;

    constructors! {
        Copy<Name, Access, ThreadIds, Source, Destination, Reference>;
    }

    #[allow(clippy::type_complexity)]
    pub struct Mma<
        Name,
        Shape,
        ThreadIds,
        Layouts,
        Elements,
        Scales,
        Form = Takes<Registers, Registers, Registers, 0, false>,
    >(core::marker::PhantomData<(Name, Shape, ThreadIds, Layouts, Elements, Scales, Form)>);

    /// [`Form`] as a type. `MAJORS` is 0 for none, and otherwise 1, plus 1 if A is MN-major, plus 2 if B is.
    pub struct Takes<A, B, C, const MAJORS: u8, const SPARSE: bool>(A, B, C);

    // Unsafe code takes each const here for the reflection of the types beside it.
    mod sealed {
        pub trait Spelled: 'static {}
    }

    use sealed::Spelled;

    impl Spelled for () {}
    impl<const BYTES: u128, Rest: Name> Spelled for Letters<BYTES, Rest> {}
    impl<E: Element, Vector: Operand, A: Operand, B: Operand> Spelled for (E, Vector, A, B) {}

    /// Up to 16 bytes of a name, and then the `Rest`.
    pub struct Letters<const BYTES: u128, Rest>(Rest);

    pub trait Name: Spelled {
        const TEXT: Text;
    }

    impl Name for () {
        const TEXT: Text = Text::new();
    }

    impl<const BYTES: u128, Rest: Name> Name for Letters<BYTES, Rest> {
        const TEXT: Text = {
            let (bytes, mut text) = (BYTES.to_be_bytes(), Text::new());
            if let Ok(start) =
                core::str::from_utf8(bytes.split_at(BYTES.leading_zeros() as usize / 8).1)
            {
                put!(&mut text, start, &Rest::TEXT);
            }
            text
        };
    }

    /// `()`, or the format of a scale factor, the elements that share one, and the two layouts.
    pub trait Scales: Spelled {
        const VALUE: Option<Scaling>;

        type A: Operand;
        type B: Operand;
    }

    impl Scales for () {
        const VALUE: Option<Scaling> = None;

        type A = ();
        type B = ();
    }

    impl<E: Element, Vector: Operand, A: Operand, B: Operand> Scales for (E, Vector, A, B) {
        const VALUE: Option<Scaling> = Some(Scaling {
            element: E::TYPE,
            vector: match reflect::<Vector>().to_int() {
                Ok(vector) => vector,
                Err(_) => 0,
            },
            registers: match (A::REFLECTION, B::REFLECTION) {
                (Ok(Value::Layout(a)), Ok(Value::Layout(b))) => Some([a, b]),
                _ => None,
            },
        });

        type A = A;
        type B = B;
    }

    impl<N, S, T, L, E, X, F> Sealed for Mma<N, S, T, L, E, X, F> {}

    #[diagnostic::do_not_recommend]
    impl<
        N: Name,
        S: Operand,
        T: IsLayout,
        A,
        B,
        C,
        EA,
        EB,
        EC,
        X: Scales,
        SA,
        SB,
        SC,
        const MAJORS: u8,
        const SPARSE: bool,
    > MmaAtom for Mma<N, S, T, (A, B, C), (EA, EB, EC), X, Takes<SA, SB, SC, MAJORS, SPARSE>>
    where
        A: IsLayout,
        B: IsLayout,
        C: IsLayout,
        EA: Element,
        EB: Element,
        EC: Element,
        SA: Source,
        SB: Source,
        SC: Source,
    {
        type Shape = S;
        type ThreadIds = T;
        type LayoutA = A;
        type LayoutB = B;
        type LayoutC = C;
        type LayoutSfa = X::A;
        type LayoutSfb = X::B;
        type ElementA = EA;
        type ElementB = EB;
        type ElementC = EC;
        type SourceA = SA;
        type SourceB = SB;
        type SourceC = SC;

        const ATOM: Result<DynMmaAtom, Error> = {
            const BY_BIT: [Major; 2] = [Major::K, Major::MN];
            let majors = match MAJORS as usize {
                0 => None,
                code => Some([BY_BIT[(code - 1) % 2], BY_BIT[(code - 1) / 2]]),
            };
            mma::<Self>(
                N::TEXT,
                X::VALUE,
                Form {
                    places: [SA::VALUE, SB::VALUE, SC::VALUE],
                    majors,
                    is_sparse: SPARSE,
                },
            )
        };
    }

    /// An atom as a value, from the types that it names.
    const fn mma<Atom: MmaAtom>(
        name: Text,
        scaling: Option<Scaling>,
        form: Form,
    ) -> Result<DynMmaAtom, Error> {
        use crate::reflection::pattern;
        Ok(DynMmaAtom {
            name,
            shape: cute_types_core::tri!(integers::<Atom::Shape>()),
            elements: [
                Atom::ElementA::TYPE,
                Atom::ElementB::TYPE,
                Atom::ElementC::TYPE,
            ],
            thread_ids: pattern::<Atom::ThreadIds>(),
            layouts: [
                pattern::<Atom::LayoutA>(),
                pattern::<Atom::LayoutB>(),
                pattern::<Atom::LayoutC>(),
            ],
            scaling,
            form,
        })
    }

    /// [`Access`] as a type.
    pub trait Reaches: Spelled {
        const VALUE: Access;

        type Source: Bool;
        type Destination: Bool;
        /// Whether it is the source, and not the destination, that other lanes may hold.
        type Gathers: Bool;
        /// The side that is in registers.
        type Reference<S: IsLayout, D: IsLayout>: IsLayout;
    }

    pub type UserCopy<N, A, T, S, D> = Copy<N, A, T, S, D, <A as Reaches>::Reference<S, D>>;

    macro_rules! accesses {
        ($($name:ident $(<$(const $number:ident),*>)?: $source:ty, $destination:ty, $gathers:ty, $reference:ident = $value:expr;)*) => {$(
            pub struct $name $(<$(const $number: i64),*>)?;

            impl<$($(const $number: i64),*)?> Spelled for $name<$($($number),*)?> {}

            impl<$($(const $number: i64),*)?> Reaches for $name<$($($number),*)?> {
                const VALUE: Access = $value;

                type Source = $source;
                type Destination = $destination;
                type Gathers = $gathers;
                type Reference<S: IsLayout, D: IsLayout> = $reference;
            }
        )*};
    }

    accesses! {
        Vector: True, True, False, S = Access::Vector;
        Load: True, False, True, D = Access::Load;
        Store: False, True, False, S = Access::Store;
        Shuffle: False, False, True, D = Access::Shuffle;
        Block<const ROWS, const COLUMNS, const BITS>: False, False, True, D = Access::Block { shape: [ROWS, COLUMNS], element_bits: BITS };
        TmemLoad<const LANES, const BITS, const HALVES>: False, False, True, S = Access::TmemLoad { lanes: LANES, bits: BITS, halves: HALVES == 1 };
        TmemStore<const LANES, const BITS, const HALVES>: False, False, False, D = Access::TmemStore { lanes: LANES, bits: BITS, halves: HALVES == 1 };
        TmemCopy<const LANES, const BITS, const ADJACENT>: False, False, True, D = Access::TmemCopy { lanes: LANES, bits: BITS, adjacent: ADJACENT == 1 };
    }

    type HasLanes<ThreadIds> = Not<IsOne<Size<TreeIn<ThreadIds>>>>;

    impl<N, A, T, S, D, R> Sealed for Copy<N, A, T, S, D, R> {}

    #[diagnostic::do_not_recommend]
    impl<N: Name, A: Reaches, T: IsLayout, S: IsLayout, D: IsLayout, R: IsLayout> CopyAtom
        for Copy<N, A, T, S, D, R>
    {
        type ThreadIds = T;
        type Source = S;
        type Destination = D;
        type Reference = R;
        type AddressesSource = A::Source;
        type AddressesDestination = A::Destination;
        type ExchangesSource = And<A::Gathers, HasLanes<T>>;
        type ExchangesDestination = And<Not<A::Gathers>, HasLanes<T>>;

        const ATOM: DynCopyAtom = DynCopyAtom {
            name: N::TEXT,
            thread_ids: crate::reflection::pattern::<T>(),
            source: crate::reflection::pattern::<S>(),
            destination: crate::reflection::pattern::<D>(),
            reference: crate::reflection::pattern::<R>(),
            access: A::VALUE,
        };
    }
}
