//! `cute check` on a real crate, and as a filter.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cute_types_cli::rewrite;
use serde_json::Value;

use crate::run::{assert_says, command, piped, text};

const MISTAKES: &str = include_str!("../fixtures/mistakes.rs");
const TEMPLATE: &str = include_str!("../fixtures/template.rs");

/// A crate that depends on the library, and has `mistakes` under the feature of that name.
fn user(name: &str, mistakes: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[features]\nmistakes = []\n[workspace]\n\
         [profile.dev]\ndebug = false\n[dependencies]\ncute-types.path = {:?}\n",
        root.join("cute-types")
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("src/mistakes.rs"), mistakes).unwrap();
    let library = "#[cfg(feature = \"mistakes\")]\nmod mistakes;\n";
    fs::write(folder.join("src/lib.rs"), library).unwrap();
    folder
}

fn output_in(folder: &Path, command: &mut Command) -> (Option<i32>, String, String) {
    command.current_dir(folder).env_remove("CARGO_TERM_COLOR");
    command.env("CARGO_TARGET_DIR", folder.with_file_name("users-target"));
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (status.code(), out, err)
}

#[track_caller]
fn assert_readable(errors: &str) {
    for words in MISTAKES
        .lines()
        .filter_map(|line| line.strip_prefix("//~ "))
    {
        assert_says(errors, words);
    }
    for noise in ["UInt", "UTerm", "Letters", "Lit<", "long-type"] {
        assert!(!errors.contains(noise), "{noise} in:\n{errors}");
    }
}

#[test]
fn a_crates_errors_are_in_the_notation() {
    let folder = user("user", MISTAKES);
    let check =
        |arguments: &[&str]| output_in(&folder, &mut command(&[&["check"], arguments].concat()));

    let (status, _, errors) = check(&["--features", "mistakes"]);
    assert_eq!(status, Some(101));
    assert_readable(&errors);
    assert!(!errors.contains('\x1b'));

    let (_, _, coloured) = check(&["--features", "mistakes", "--color", "always"]);
    let own = |errors: &str| errors[errors.find("error").unwrap()..].to_owned();
    assert_says(&coloured, "m(128,64):(64,1)\x1b[0m");
    assert_eq!(
        own(&anstream::adapter::strip_str(&coloured).to_string()),
        own(&errors)
    );

    let (status, records, _) = check(&["--features", "mistakes", "--message-format=json"]);
    assert_eq!(status, Some(101));
    let records: Vec<Value> = records
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(records.last().unwrap()["reason"], "build-finished");
    let (mut rendered, mut fields) = (String::new(), String::new());
    for record in records
        .iter()
        .filter(|record| record["reason"] == "compiler-message")
    {
        let mut message = record["message"].clone();
        rendered += text(&message["rendered"].take());
        fields += &message.to_string();
    }
    assert_readable(&rendered);
    assert_readable(&fields);

    // Plain cargo shortens the types and moves them to files. It also finds nothing to rebuild.
    let (_, _, raw) = output_in(
        &folder,
        Command::new("cargo").args(["check", "--features", "mistakes"]),
    );
    assert!(
        raw.contains("long-type") && !raw.contains("Checking cute-types"),
        "{raw}"
    );
    let filtered = piped(&["check", "-"], &raw).out;
    for words in [
        "found struct `(128,64):(64,1)`",
        "found struct `View<f32, (128,64):(64,1)>`",
        "found struct `tiled_copy!(UniversalCopy<u128>, F16, (16,8):(8,1), (1,8):(0,1))`",
        "`RawView<f32, (128,64):(64,1)>` is not an iterator",
    ] {
        assert_says(&filtered, words);
    }
    assert!(!filtered.contains("UInt"), "{filtered}");

    assert_eq!(check(&["--quiet"]), (Some(0), String::new(), String::new()));
    assert_says(&check(&["--cargo", "pkgid", "--", "user"]).1, "#0.0.0");
    assert_eq!(check(&["--no-such-flag"]).0, Some(1));
}

#[test]
fn a_mistake_in_a_template_is_one_error_that_names_its_configurations() {
    let mut check = command(&["check", "--features=mistakes", "--message-format=json"]);
    let (status, records, _) = output_in(&user("kernels", TEMPLATE), &mut check);
    assert_eq!(status, Some(101));
    let records = records
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut errors: Vec<Value> = records
        .map(|mut record| record["message"].take())
        .filter(|message| message["level"] == "error")
        .collect();
    errors.sort_by_key(|error| error["spans"][0]["line_start"].as_u64());
    let lines = TEMPLATE.lines();
    let mistakes: Vec<_> = lines
        .filter_map(|line| line.trim().strip_prefix("//~ "))
        .collect();
    assert_eq!(errors.len(), mistakes.len(), "{errors:#?}");
    for (error, words) in errors.iter().zip(mistakes) {
        let rendered = text(&error["rendered"]);
        words
            .split(" ... ")
            .for_each(|words| assert_says(rendered, words));
        let is_named = words.contains("configuration");
        assert_eq!(rendered.contains("configuration"), is_named, "{rendered}");
        assert_eq!(
            error["children"].to_string().contains("configuration"),
            is_named
        );
    }
}

#[test]
fn the_filter_shortens_an_error_that_each_configuration_repeats() {
    let error = |line: u32, count: u32| {
        format!(
            "error[E0277]: the source takes {count} instructions\n  --> src/lib.rs:{line}:11\n   |\n\
             {line} |         x.copy(read, &from, &mut to);\n   |           ^^^^ refused here\n\n"
        )
    };
    let (first, elsewhere) = (error(23, 16), error(24, 32));
    assert_eq!(
        piped(
            &["check", "-"],
            format!("{first}{elsewhere}{}", error(23, 32))
        )
        .out,
        format!(
            "{first}{elsewhere}note: again at src/lib.rs:23:11: the source takes 32 instructions\n\n"
        )
    );
}

#[test]
fn template_spellings_of_cpp_compilers_are_read() {
    let spellings = [
        (
            "cute::Layout<cute::tuple<cute::C<128>, int>, cute::tuple<cute::C<1>, long int> >",
            "(128,?):(1,?{i64})",
        ),
        (
            "const cute::Layout<cute::tuple<cute::_4, cute::_8>, cute::tuple<cute::_m1, cute::_4>> &",
            "const (4,8):(-1,4) &",
        ),
        (
            "Layout<tuple<C<(int)2>, unsigned int>, tuple<C<1UL>, Int<2>>>",
            "(2,?{u32}):(1,2)",
        ),
        ("Layout<Shape<_4,_8>>", "make_layout((4,8))"),
        (
            "cute::tuple<cute::Underscore, cute::Layout<cute::C<4>, cute::C<2> >, cute::C<-3> >",
            "[_,4:2,-3]",
        ),
        ("cute::ScaledBasis<cute::C<2>, 0, 1>", "2@1@0"),
        (
            "cute::ComposedLayout<cute::Swizzle<3, 4, 3>, cute::smem_ptr_flag_bits<16>, cute::Layout<cute::C<64>, cute::C<1> > >",
            "Sw<3,4,3> o smem_ptr[16b] o 64:1",
        ),
        (
            "operator<<(std::ostream&, cute::C<3>) [with T = cute::C<3>]",
            "operator<<(std::ostream&, 3) [with T = 3]",
        ),
    ];
    for (spelling, notation) in spellings {
        assert_eq!(
            rewrite(&format!("‘{spelling}’\r\n")),
            format!("‘{notation}’\r\n")
        );
    }
}

#[test]
fn other_text_stays_as_it_is() {
    let others = "std::tuple<int, int> (i64, i64) Layout<Shape, Stride> a < b (see 1) -> c > d\n\
                  12 |   Layout<Shape<_4,_8>> quoted;\n\
                  expected `Vec<_>`, found `Option<...>`\n\n{\"b\":1,\"a\":2}\n{ no JSON\nno ending";
    assert_eq!(piped(&["check", "-"], others).out, others);
    let deep = "UInt<(".repeat(50_000);
    assert_eq!(rewrite(&deep), deep);
}

#[test]
fn what_rustc_left_out_is_never_guessed() {
    let label =
        "a.rs:1:2: error[E0308]: mismatched types: expected `UTerm`, found `UInt<UTerm, B1>`";
    assert_says(&rewrite(label), "mismatched types: their numbers differ");
    assert_eq!(rewrite("Layout<UInt<UInt<..., B1>, B0>, ...>"), "0b…10:…");

    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("user.long-type-1.txt");
    fs::write(
        &file,
        "Layout<UInt<UTerm, B1>, UTerm>\nLayout<UInt<UTerm, B1>, i64>\n",
    )
    .unwrap();
    let error = format!(
        "error: no method in `Layout<UInt<..., ...>, ...>`\n  = note: the full name for the type has been written to '{}'\n",
        file.display()
    );
    let filtered = piped(&["check", "-"], error).out;
    assert_says(&filtered, "no method in `1:0 or 1:?`");
    assert_says(&filtered, "has been written to");
}

#[test]
fn a_note_is_found_whatever_ends_the_lines() {
    let error = "  | ^ expected `B0`, found `B1`\n\
                 = note: expected struct `UInt<UInt<UTerm, B1>, B0>`\n\
                 found struct `UInt<UInt<UTerm, B1>, B1>`\n";
    let rewritten =
        "  | ^ expected `2`, found `3`\n= note: expected struct `2`\nfound struct `3`\n";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(
            piped(&["check", "-"], error.replace('\n', ending)).out,
            rewritten.replace('\n', ending)
        );
    }
}
