//! The standard traits of a tensor, and elements of a user's own.

use cute_types::prelude::*;

use crate::numbered;

#[test]
fn a_tensor_prints_as_a_grid_for_each_index_past_the_second_mode() {
    let data = numbered(12);
    let cube = View::new(&data, constant!((2,(1,3),2):(3,(0,1),6))).unwrap();
    assert_eq!(
        cube.to_string(),
        "(2,(1,3),2):(3,(0,1),6)\n  0  1  2\n  3  4  5\n\n  6  7  8\n  9 10 11"
    );
    assert_eq!(cube.mode(constant!(2)).to_string(), "2:6\n 0 6");
}

#[test]
fn tensors_are_equal_by_extents_and_elements() {
    let rows = View::new(&[1, 2, 3, 4, 5, 6], constant!((2,3):(3,1))).unwrap();
    let mut columns = Fragment::<i32, layout!((2, 3))>::default();
    columns.copy_from(&rows);
    assert_eq!(rows, columns);
    assert_ne!(rows, columns.view().with_layout(constant!((3,2):(1,3))));
    assert_ne!(rows, columns.view().coalesce());
    columns.set((1, 2), 0);
    assert_ne!(rows, columns);
}

#[test]
fn a_users_own_type_is_an_element() {
    #[derive(Clone, Copy, Default, PartialEq, Debug)]
    struct Complex(f32, f32);
    type Load = tiled_copy!(UniversalCopy<u64>, u64, (2,1):(1,0), (1, 1));

    let mut data = vec![Complex(1.0, 2.0); 4];
    let mut matrix = ViewMut::new(&mut data, constant!((2,2):(2,1))).unwrap();
    let mut row = Load::thread(1)
        .unwrap()
        .partition_destination(matrix.view_mut());
    for element in &mut row {
        element.1 = -element.1;
    }
    let parts: Vec<f32> = (&matrix).into_iter().map(|element| element.1).collect();
    assert_eq!(parts, [2.0, -2.0, 2.0, -2.0]);
}
