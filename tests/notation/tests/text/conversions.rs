use cute_types_core::{Cause, DynLayout, ErrorKind, IntTuple, Tiler};
use serde_json::{from_str, to_string};

#[test]
fn from_str_gives_the_type_asked_for() {
    assert_eq!("(4,8)".parse(), DynLayout::flat(&[4, 8], &[1, 4]));
    assert_eq!("shape(4:2)".parse(), Ok(IntTuple::int(4)));
    assert_eq!("(4,_)".parse::<Tiler>().unwrap().to_string(), "[4,_]");

    let refusal = "4:2".parse::<IntTuple>().unwrap_err();
    assert_eq!(
        refusal.message(),
        "`4:2` is not an integer or a tuple of integers"
    );
    let kind = |source: &str| source.parse::<DynLayout>().unwrap_err().kind();
    assert_eq!(
        kind("(4,0)"),
        ErrorKind::Algebra(Cause::ExtentBelowOne { extent: 0 })
    );
    assert_eq!(kind("(4,"), ErrorKind::Syntax);
}

/// Users' files hold these strings, so they must never change.
#[test]
fn the_stored_format_is_the_printed_notation() {
    macro_rules! stores {
        ($type:ty, $source:literal, $json:literal) => {
            let value: $type = $source.parse().unwrap();
            assert_eq!(to_string(&value).unwrap(), $json);
            assert_eq!(from_str::<$type>($json).unwrap(), value);
        };
    }
    stores!(IntTuple, "_-3", r#""-3""#);
    stores!(IntTuple, "(4,)", r#""(4)""#);
    stores!(IntTuple, "(3, (None, 2))", r#""(3,(_,2))""#);
    stores!(DynLayout, "8", r#""8:1""#);
    stores!(
        DynLayout,
        "(3, (2, 2)) : (16, (-80, 0))",
        r#""(3,(2,2)):(16,(-80,0))""#
    );
    stores!(
        DynLayout,
        "S<3,3,3> o (8,64):(64,1)",
        r#""Sw<3,3,3> o 0 o (8,64):(64,1)""#
    );
    stores!(
        DynLayout,
        "S<1,0,-2> o -8 o 4:1",
        r#""Sw<1,0,-2> o -8 o 4:1""#
    );
    stores!(
        DynLayout,
        "(8,(2,2)):(_1@1,(E<0,0>,0@2))",
        r#""(8,(2,2)):(1@1,(1@0@0,0))""#
    );
    stores!(Tiler, "_", r#""_""#);
    stores!(Tiler, "4", r#""4""#);
    stores!(Tiler, "(2,2):(1,4)", r#""(2,2):(1,4)""#);
    stores!(Tiler, "<3:4, (2, 3), _>", r#""[3:4,[2,3],_]""#);
}

#[test]
fn stored_values_are_checked() {
    let message = |json| from_str::<DynLayout>(json).unwrap_err().to_string();
    assert!(message(r#""(4,0):(1,4)""#).contains("at least 1"));
    assert!(message("[4,8]").contains("a string that spells a layout"));
}

/// `stored.txt` holds what `cute eval` of version 0.1.0 printed.
#[test]
fn strings_of_the_first_release_read_back_unchanged() {
    for line in include_str!("stored.txt").lines() {
        let json = format!("\"{line}\"");
        let again = match line {
            _ if line.starts_with('[') => to_string(&from_str::<Tiler>(&json).unwrap()),
            _ if line.contains(':') => to_string(&from_str::<DynLayout>(&json).unwrap()),
            _ => to_string(&from_str::<IntTuple>(&json).unwrap()),
        };
        assert_eq!(again.unwrap(), json);
    }
}
