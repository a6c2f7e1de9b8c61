const A: u8 = "x";
//~ mismatched types ... found `&str`
//~ fix: "x" => 1
fn main() {}
