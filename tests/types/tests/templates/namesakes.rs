//! A type that only has the name of an alias of the algebra keeps its own meaning.

use std::any::TypeId;

use cute_types::prelude::*;

type Tile = layout!((8,4):(4,1));

pub struct Shape<L>(L);

pub trait Nests {
    type Size<L>;
}

impl Nests for u8 {
    type Size<L> = [L; 2];
}

#[cute_types::template]
mod beside_the_prelude {
    use core::cmp::Reverse;

    use cute_types::prelude::*;

    use super::{Nests, Shape};

    type Tile = layout!((8,4):(4,1));
    pub type Imported = (Shape<Tile>, Reverse<Tile>);
    pub type ByPath = (super::Shape<Tile>, <u8 as Nests>::Size<Tile>);
    pub type Ours = (cute_types::algebra::Shape<Tile>, Size<Tile>);

    #[allow(non_snake_case)]
    pub fn compares(Rank: u32) -> [bool; 2] {
        [Rank < 3, Rank > 1]
    }
}

#[cute_types::template]
mod without_it {
    use super::*;

    type Tile = cute_types::layout!((8,4):(4,1));
    pub type Theirs = Shape<Tile>;
}

#[test]
fn each_name_is_the_one_that_was_imported() {
    use TypeId as Id;
    use beside_the_prelude::{ByPath, Imported, Ours, compares};

    assert_eq!(
        Id::of::<Imported>(),
        Id::of::<(Shape<Tile>, std::cmp::Reverse<Tile>)>()
    );
    assert_eq!(Id::of::<ByPath>(), Id::of::<(Shape<Tile>, [Tile; 2])>());
    assert_eq!(Id::of::<Ours>(), Id::of::<(shape!((8, 4)), shape!(32))>());
    assert_eq!(Id::of::<without_it::Theirs>(), Id::of::<Shape<Tile>>());
    assert_eq!(compares(1), [true, false]);
}
