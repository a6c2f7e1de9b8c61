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

    /// `make_identity_layout(A)`: the layout that maps each coordinate of a shape to itself.
    MakeIdentityLayout = make_identity_layout(Shape) 1..=1 {}
}}}}
