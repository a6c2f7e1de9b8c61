//! The traits of FlashAttention-2 and FlashAttention-3 as templates, for five head dimensions each.

mod ampere;
mod hopper;

use ampere::flash2;
use hopper::flash3;

fn main() {
    macro_rules! show {
        ($($($configuration:ident)?,)*) => {$({
            use {flash2 $(::$configuration)? as two, flash3 $(::$configuration)? as three};

            let head = two::Head::new((4096, two::D), (2048, 1)).unwrap();
            println!("head dimension {}", two::D);
            println!("  FlashAttention-2: {} bytes, Q in {}", two::SHARED_BYTES, two::SmemQ::default());
            println!("    thread 37 begins at {:?}", two::first_offsets(head, 3, 37).unwrap());
            println!("  FlashAttention-3: K in {}", three::SmemK::default());
            println!("    K by {}\n    V at {}", three::LOAD_K, three::V);
        })*};
    }
    show!(, d96, d128, d192, d256,);
}
