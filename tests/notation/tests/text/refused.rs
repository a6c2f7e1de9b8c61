use cute_types_core::notation::{MAX_LENGTH, MAX_NESTING, evaluate};

/// `marked` has `«` and `»` around the text at fault.
#[track_caller]
pub fn refuses(marked: &str, words: &str) {
    let source = marked.replace(['«', '»'], "");
    let refusal = match evaluate(&source) {
        Ok(result) => panic!("{source} gave {result}"),
        Err(refusal) => refusal,
    };
    let (start, end) = (refusal.span.start, refusal.span.end);
    let found = format!(
        "{}«{}»{}",
        &source[..start],
        &source[start..end],
        &source[end..]
    );
    assert_eq!(found, marked, "{refusal}");
    assert!(refusal.to_string().contains(words), "{marked}: {refusal}");
}

#[test]
fn punctuation() {
    refuses("«»", "the expression ends");
    refuses("(4,8):«»", "the expression ends");
    refuses("(4,8):«(»1,4", "`)` is missing");
    refuses("(4 «8»)", "expected `,` or `)`");
    refuses("(4,8«]»", "expected `,` or `)`");
    refuses("(4,«,»8)", "expected a number");
    refuses("4:1«:»2", "expected the end");
    refuses("(4,«()»)", "at least one mode");
    refuses("«auto a =» 4:1;", "assignment");
    refuses("(4,«\u{1b}»[0m)", "`\\u{1b}`");
}

#[test]
fn numbers() {
    refuses("(4«*»8,2)", "no arithmetic");
    refuses("(4,«2.5»)", "not an integer");
    refuses("«128x64»", "(128,64)");
    refuses("(1,«024»)", "leading zero");
    refuses("«9223372036854775808»:1", "overflows 64 bits");
    refuses("(4,4):(1@«M»,1@1)", "the number of a mode after `@`");
    refuses("(4,4):(«1@32»,1@1)", "limit of 32 leaves");
    refuses("4:«1@-1»", "-1 is out of range");
    refuses("4:«(1,2)@0»", "is not a basis stride");
    refuses("«(4,4):(1,1@1)»", "cannot be added to a basis stride");
    refuses("«(4,4):(1@0,1@1@0)»", "coordinates of one profile");
    refuses("«(4@0,4):(1,4)»", "this needs integers");
    refuses("«Sw<1,0,1> o 4:1@0»", "this needs integers");
}

#[test]
fn names() {
    refuses("«compositon»(4:1, 2:1)", "did you mean `composition`?");
    refuses("«compose»(4:1, 2:1)", "did you mean `composition`?");
    refuses(
        "«cute::TileToShape»(4:1, 8)",
        "did you mean `tile_to_shape`?",
    );
    refuses("«upcats»<2>(4:1)", "did you mean `upcast`?");
    refuses("«a.coalesce»(4:1)", "unknown function");
    refuses("(«M»,4)", "unknown name `M`");
    refuses("(«{M}»,4)", "only a macro");
    refuses("(«?»,4):(4,1)", "run-time");
    refuses("make_layout((4,8), «order»=(1,0))", "is `stride`");
}

#[test]
fn layouts() {
    refuses("(4,(2,«0»)):(1,(4,8))", "at least 1");
    refuses("(4,(2,2)):(1,«4»)", "mode 1");
    refuses("(4,2):«(1,4,8)»", "not congruent");
    refuses("(4,«_»):(1,4)", "not a shape");
    refuses("«(4294967296,4294967296):(1,1)»", "overflows");
    refuses("[4,«-2»]", "at least 1");
}

#[test]
fn swizzles() {
    refuses("«Sw<3,3>» o 8:1", "three integers");
    refuses("«Sw<3,3,1>» o 8:1", "|S| >= B");
    refuses("«Sw<3,3,3>»", "a layout behind it");
    refuses("8:1 o «Sw<3,3,3>»", "must come first");
    refuses("Sw<3,4,3> o «smem_ptr[12b]» o 8:1", "power of two");
    refuses("«Sw<3,0,3>» o smem_ptr[16b] o 8:1", "splits elements");
    refuses("Sw<3,4,3> o «smem_ptr[16b](0x480)» o 8:1", "128 bytes into");
}

#[test]
fn calls() {
    refuses("«composition»(4:1)", "takes 2 operands, not 1");
    refuses("size(4:1, «2»)", "takes 1 operand, not 2");
    refuses("upcast(8:1, «2:1»)", "then an integer");
    refuses("size(composition((3,4):(1,5), «6:2»))", "cannot compose");
    refuses("coalesce((4,«0»))", "at least 1");
    refuses("crd2idx(«9», 4:1)", "9");
}

#[test]
fn limits() {
    let ones = |count| vec!["1"; count].join(",");
    assert!(evaluate(&format!("({0}):({0})", ones(32))).is_ok());
    refuses(&format!("(({}),«1»,1)", ones(32)), "limit of 32 leaves");
    assert!(evaluate("((((((((4))))))))").is_ok());
    refuses("((((((((«(»4)))))))))", "limit of 8 levels");

    let calls = |count| "coalesce(".repeat(count);
    assert!(
        evaluate(&format!(
            "{}4{}",
            calls(MAX_NESTING),
            ")".repeat(MAX_NESTING)
        ))
        .is_ok()
    );
    refuses(
        &format!("{}coalesce«(»{}", calls(MAX_NESTING), calls(5000)),
        "limit of 32",
    );
    refuses(
        &format!("«»{}", " ".repeat(MAX_LENGTH + 1)),
        "limit of 65536 bytes",
    );

    let message = |source: &str| evaluate(source).unwrap_err().to_string();
    assert!(message(&"4:1 o ".repeat(5000)).contains("limit of 1024"));
    let waiting = format!("make_layout({},", ones(30)).repeat(5);
    assert!(message(&format!("{waiting}1)))))")).contains("limit of 128 operands"));
}
