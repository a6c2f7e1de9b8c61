//! The sentences that the compiler prints for a refused method call.
//!
//! It prints a number plainly only if that is a const parameter of the trait that failed. A number
//! outside the decimal table takes several of those, so a sentence has a trait for each form of its numbers.

use proc_macro::TokenStream;

/// One way to print a number.
struct Form {
    pattern: String,
    parameters: Vec<String>,
    text: String,
}

fn forms(name: &str, may_be_negative: bool) -> Vec<Form> {
    let form = |pattern: &str, sign: &str, count: usize| {
        let parameters: Vec<_> = (0..count).map(|index| format!("{name}{index}")).collect();
        Form {
            pattern: pattern.replace('_', &parameters.join(", ")),
            text: format!("{sign}{{{}}}", parameters.join("}{")),
            parameters,
        }
    };
    let mut forms = vec![form("Int<_>", "", 1), form("Digits<_>", "", 4)];
    forms.extend(may_be_negative.then(|| form("Minus<Int<_>>", "-", 1)));
    forms
}

/// Takes the name of a reason, the names of its numbers, its message and its note. Only the first number
/// of a reason is ever negative.
pub(crate) fn impls(input: TokenStream) -> TokenStream {
    let words: Vec<String> = input.into_iter().map(|token| token.to_string()).collect();
    let [reason, numbers @ .., message, note] = &words[..] else {
        panic!("a reason has a name, a message and a note");
    };
    let forms: Vec<_> = (numbers.iter().enumerate())
        .map(|(index, name)| forms(name, index == 0))
        .collect();
    let mut choices = vec![Vec::new()];
    for forms in &forms {
        choices = (choices.iter())
            .flat_map(|before| {
                forms
                    .iter()
                    .map(move |form| [&before[..], &[form]].concat())
            })
            .collect();
    }
    let mut code = String::new();
    for (index, choice) in choices.iter().enumerate() {
        let mut words = format!("message = {message}, label = \"refused here\", note = {note}");
        let (mut declared, mut used, mut patterns) = (String::new(), String::new(), String::new());
        for (name, form) in numbers.iter().zip(choice) {
            words = words.replace(&format!("{{{name}}}"), &form.text);
            patterns += &format!("{},", form.pattern);
            for parameter in &form.parameters {
                declared += &format!("const {parameter}: u64,");
                used += &format!("{parameter},");
            }
        }
        let allowed = format!("Allowed{}", "_".repeat(index));
        code += &format!(
            "#[diagnostic::on_unimplemented({words})] pub trait {allowed}<{declared}> {{}}
             impl<{declared}> Absent for {reason}<{patterns}> where for<'never> Self: {allowed}<{used}> {{}}"
        );
    }
    code.parse().expect("the impls are Rust")
}
