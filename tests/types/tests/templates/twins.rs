//! A module gives the same types with the attribute as without it.

use std::any::type_name;

#[test]
fn the_attribute_changes_no_type() {
    let cases: &[(&str, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/twins.rs"));
    for (with, without, items) in cases {
        assert_eq!(with, without, "{items}");
    }
    assert!(cases.len() > 30);
}
