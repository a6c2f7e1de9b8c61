//! Layouts from shapes and from other layouts.

#[doc(hidden)]
#[macro_export]
macro_rules! rows_of_constructors { ($($chain:tt)*) => { $crate::with_operations! { $($chain)* {
    /// `make_layout(A)` is the column-major layout of a shape, `make_layout(A, B)` joins a shape
    /// and a stride, and `make_layout` of layouts has them as its modes.
    ///
    /// ```text
    /// pre:  congruent(shape, stride), and no mode is swizzled
    /// post: of a shape: R(i) = i
    ///       of layouts: R(i, j) = A(i) + B(j)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(make_layout((4,1,2)), (4,1,2):(1,0,4));
    /// ```
    MakeLayout = make_layout(Layout) 1..=32 {
        trait HasMakeLayout<B = (), C = ()> for Tuple -> Layout;
    }

    /// `row_major(A)`: the compact layout of a shape whose last leaf runs fastest.
    ///
    /// ```text
    /// pre:  every extent ≥ 1
    /// post: shape(R) = A, and stride(k) = Π extent(j) over j > k, or 0 if extent(k) = 1
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(row_major((4,8)), (4,8):(8,1));
    /// ```
    RowMajor = row_major(Shape) 1..=1 {
        trait HasRowMajor<> for Tuple -> Layout;
    }

    /// `make_ordered_layout(A, Order)`: the compact layout of a shape whose modes of lower order
    /// run faster.
    ///
    /// ```text
    /// pre:  weakly_congruent(Order, A), and modes of more than one element differ in order
    /// post: shape(R) = A, and stride(k) = Π size(Aⱼ) over Orderⱼ < Orderₖ
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(make_ordered_layout((4,8,2), (1,0,2)), (4,8,2):(8,1,32));
    /// ```
    MakeOrderedLayout = make_ordered_layout(Shape, Tuple) 2..=2 {
        trait HasMakeOrderedLayout<Order> for Tuple -> Layout;
    }

    /// `make_identity_layout(A)`: the layout that maps each coordinate of a shape to itself, with
    /// basis strides.
    ///
    /// ```text
    /// pre:  every extent ≥ 1
    /// post: shape(R) = A, and R(c) = idx2crd(c, A)
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(make_identity_layout((4,(2,3))), (4,(2,3)):(1@0,(1@0@1,1@1@1)));
    /// ```
    MakeIdentityLayout = make_identity_layout(Shape) 1..=1 {
        trait HasMakeIdentityLayout<> for Tuple -> Layout;
    }

    /// `make_layout_like(A)`: the compact layout whose leaves run in the order of the strides of `A`. Of
    /// equal strides the left one runs faster, and run-time strides come last, from left to right.
    ///
    /// ```text
    /// pre:  none
    /// post: shape(R) = shape(A), R keeps each static stride 0, and filter_zeros(R) is a bijection
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(make_layout_like((128,64):(4096,1)), (128,64):(64,1));
    /// ```
    MakeLayoutLike = make_layout_like(Layout) 1..=1 {
        trait HasMakeLayoutLike<> for Layout -> Layout;
        /// The compact layout whose leaves run in the order of these strides.
        fn make_layout_like();
    }

    /// `make_fragment_like(A)`: registers for `A`. Mode 0, which holds the values of one instruction, is
    /// column-major and runs fastest, and the others follow the order of their strides. As in C++, a
    /// shape, a layout of rank 1 and one with a run-time extent are column-major.
    ///
    /// ```text
    /// pre:  none
    /// post: R = tiled_product(make_layout(shape(A₀)) but for its strides of 0, the compact (A₁,…))
    /// ```
    ///
    /// ```
    /// # use cute_types::prelude::*;
    /// assert_layout_eq!(make_fragment_like((8,4,2):(1,2048,32)), (8,4,2):(1,16,8));
    /// ```
    MakeFragmentLike = make_fragment_like(Layout) 1..=1 {
        trait HasMakeFragmentLike<> for Layout -> Layout;
        /// Registers for it: mode 0 runs fastest, and the others in the order of their strides.
        fn make_fragment_like();
    }
}}}}
