use cute_types::prelude::*;

type Floats<L> = Fragment<f32, L>;
type Padded = layout!((4,6):(10,1));

fn new_layouts(mut view: ViewMut<f32, Padded>) {
    view.view().with_layout(constant!((4,8):(10,1)));
    //~ it reaches the offset 37, and the view has only 0 to 35
    //~ fix: (4,8) => (4,6)
    view.view().with_layout(constant!(2:-1));
    //~ it reaches the offset -1
    //~ fix: 2:-1 => 2:1
    view.view().with_layout(constant!(2:7));
    //~ stepping by 7 leads between the elements
    //~ fix: 2:7 => 2:5
    view.view().with_layout(constant!((2,2):(1@0,1@1)));
    //~ a basis stride
    //~ fix: (1@0,1@1) => (1,10)
    view.view_mut().with_layout(constant!((2,3):(1,1)));
    //~ share an element, and the view is mutable
    //~ fix: view_mut => view
}

fn products(mut c: Floats<layout!((2,3))>, a: Floats<layout!((2,4))>, b: Floats<layout!((3,4))>) {
    c.gemm(&a, &Floats::<layout!((3,5))>::default());
    //~ the extents 4 and 5
    //~ fix: (3,5) => (3,4)
    c.gemm(&b, &a);
    //~ the extents 3 and 2
    //~ fix: &b, &a => &a, &b
    c.gemm(&a, &Floats::<layout!(3:1)>::default());
    //~ have 2, 1 and 2 modes
    //~ fix: 3:1 => (3,4)
    Floats::<layout!((4,2,3))>::default().gemm(&Floats::<layout!((4,2))>::default(), &Floats::<layout!((8,3))>::default());
    //~ the extents 8 and 4
    //~ fix: (8,3) => (4,3)
}

fn copies(mut to: Floats<layout!(8:1)>, from: Floats<layout!((2,4))>, short: Floats<layout!(6:1)>) {
    to.axpby(1.0, &short, 0.0);
    //~ the source has 6 elements and the destination 8
    //~ fix: &short => &from
    let _ = to.copy_vectors_from(&Floats::<layout!(12:1)>::default());
    //~ the source has 12 elements and the destination 8
    //~ fix: 12:1 => 8:1
    to.copy_if(&Fragment::<bool, layout!(2:1)>::default(), &from);
    //~ the predicate has 2 elements, and this copy needs 8
    //~ fix: 2:1 => (4,2):(0,1)
}

fn generic<L: IsLayout, M: IsLayout>(mut to: ViewMut<f32, L>, from: View<f32, M>) /* bounds */ {
    let _ = to.axpby(1.0, &from, 0.0);
    //~ a bound is missing
    //~ fix: /* bounds */ => where cute_types::executor::OneThread: cute_types::executor::Copies<M, L>
}

fn main() {}
