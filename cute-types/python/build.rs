//! Writes a Python function and its stub for each operation and call in the engine's tables.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use cute_types_core::DynLayout;
use cute_types_core::calls::{self, Call, Returns};
use cute_types_core::internal::{Operation, Parameter, Value};

const MODULE: &str = "\"\"\"The functions of the notation, written from the engine's tables.\"\"\"

from ._native import call as _call
";

// Forms that the engine tells apart by their values may look alike here.
const STUB: &str = "# mypy: disable-error-code=\"overload-cannot-match, overload-overlap\"
from typing import Any, overload

from ._native import Layout
from ._values import Descriptor, IntTuple, LayoutLike, Opaque, Operand, Part, TupleLike
";

/// The keywords of Python that Rust lets a row use as a name.
const RESERVED: &str = "and assert class def del elif except finally from global import is lambda nonlocal not or pass raise with";

#[derive(Default)]
struct Function {
    documentation: String,
    /// The parameters and the result of each form.
    forms: Vec<(Vec<String>, &'static str)>,
}

/// Each operation with the lines of its page and the kind of its result.
macro_rules! pages {
    ($(
        $(#[doc = $line:literal])*
        $variant:ident = $name:ident $parameters:tt $least:literal..=$most:literal { $($typed:tt)* }
    )*) => {
        const PAGES: &[(Operation, &[&str], &str)] =
            &[$((Operation::$variant, &[$($line),*], stringify!($($typed)*))),*];
    };
}

cute_types_core::with_operations!(pages);

fn main() -> io::Result<()> {
    let mut functions: BTreeMap<&str, Function> = BTreeMap::new();
    for (operation, page, declaration) in PAGES {
        functions.insert(
            operation.name(),
            of_operation(*operation, page, declaration),
        );
    }
    for call in Call::all() {
        add_form(functions.entry(call.name()).or_default(), call);
    }

    let (mut module, mut stub) = (MODULE.to_owned(), STUB.to_owned());
    let all = format!("\n__all__ = {:?}\n", functions.keys().collect::<Vec<_>>());
    module += &all;
    stub += &all;
    for (
        name,
        Function {
            documentation,
            forms,
        },
    ) in functions
    {
        let text = documentation.trim().replace('\\', "\\\\").replace('"', "'");
        let text = format!("    \"\"\"{}\n    \"\"\"\n", text.replace('\n', "\n    "));
        module += &format!(
            "\n\ndef {name}(*operands, **keywords):\n{text}    return _call({name:?}, operands, keywords)\n"
        );
        let decorator = if forms.len() > 1 { "@overload\n" } else { "" };
        for (parameters, result) in forms {
            stub += &format!(
                "\n{decorator}def {name}({}) -> {result}:\n{text}",
                parameters.join(", ")
            );
        }
    }
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("_operations.py"), module)?;
    fs::write(Path::new(&folder).join("_operations.pyi"), stub)
}

fn of_operation(operation: Operation, page: &[&str], declaration: &str) -> Function {
    // Its prose and its conditions. The example is Rust's.
    let page: Vec<&str> = page.iter().map(|line| line.trim()).collect();
    let documentation = page.join("\n").replace("```text\n", "");
    let documentation = documentation
        .split("```")
        .next()
        .unwrap_or_default()
        .to_owned();
    // The trait of `flatten` is for tuples, but the notation keeps a layout's strides.
    let layouts =
        vec![Value::Layout(DynLayout::flat(&[1], &[0]).expect("it is one")); operation.arity().0];
    let keeps_layouts = matches!(operation.attempt(&layouts), Ok(Value::Layout(_)));
    let result = declaration
        .split("->")
        .nth(1)
        .unwrap_or_default()
        .trim_start();
    let with_first = |first: Option<&str>| operation_parameters(operation, first);
    let forms = match result.split(|letter: char| !letter.is_alphabetic()).next() {
        Some("Layout") => vec![(with_first(None), "Layout")],
        Some("Bool") => vec![(with_first(None), "bool")],
        Some("Count") => vec![(with_first(None), "int")],
        Some("Tuple" | "Offset") if !keeps_layouts => vec![(with_first(None), "IntTuple")],
        Some("Sliced") => vec![(with_first(None), "Part")],
        _ => vec![
            (with_first(Some("Layout")), "Layout"),
            (with_first(None), "Any"),
        ],
    };
    Function {
        documentation,
        forms,
    }
}

/// `subject` narrows the type of the first layout or shape.
fn operation_parameters(operation: Operation, mut subject: Option<&str>) -> Vec<String> {
    let ((least, most), kinds) = (operation.arity(), operation.parameters());
    let mut parameters = Vec::new();
    for (position, kind) in kinds.iter().enumerate() {
        let (name, mut annotation) = match kind {
            Parameter::Any => ("operand", "LayoutLike"),
            Parameter::Layout => ("layout", "LayoutLike"),
            Parameter::Shape => ("shape", "LayoutLike"),
            Parameter::Tiler => ("tiler", "Operand"),
            Parameter::Tuple => ("entries", "Operand"),
            Parameter::Int => ("number", "int"),
        };
        if annotation == "LayoutLike" {
            annotation = subject.take().unwrap_or(annotation);
        }
        let number = kinds[..position]
            .iter()
            .filter(|other| *other == kind)
            .count();
        let number = if number == 0 {
            String::new()
        } else {
            (number + 1).to_string()
        };
        let default = if position < least { "" } else { " = ..." };
        parameters.push(format!("{name}{number}: {annotation}{default}"));
    }
    parameters.push("/".to_owned());
    parameters.extend((most > kinds.len()).then(|| "*more: Operand".to_owned()));
    parameters.push("**keywords: Operand".to_owned());
    parameters
}

fn add_form(function: &mut Function, call: Call) {
    use calls::Parameter::{Int, Ints};
    let mut parameters = Vec::new();
    for (name, kind) in call.parameters() {
        let annotation = match kind {
            Int | Ints => "int",
            _ if kind.is_layout() => "LayoutLike",
            calls::Parameter::Tuple => "TupleLike",
            _ if kind.is_value() => "Operand",
            _ if kind.object() == Some(Returns::Instruction) => "Descriptor | str",
            _ if kind.object().is_some() => "Opaque | str",
            _ => "str",
        };
        let suffix = if RESERVED.split(' ').any(|word| word == *name) {
            "_"
        } else {
            ""
        };
        let name = format!("{name}{suffix}");
        parameters.push(format!("{name}: {annotation}"));
    }
    // Only a last parameter that repeats may be left out.
    let repeats = call.takes(parameters.len() - 1);
    let repeated = repeats.then(|| parameters.pop()).flatten();
    parameters.extend((!parameters.is_empty()).then(|| "/".to_owned()));
    parameters.extend(repeated.map(|parameter| format!("*{parameter}")));
    let result = match call.returns() {
        Returns::Layout => "Layout",
        Returns::Tuple => "IntTuple",
        Returns::Part => "Part",
        Returns::Holds => "bool",
        Returns::Gmma | Returns::Umma | Returns::Instruction => "Descriptor",
        Returns::Value => "Any",
        other if other.is_value() => "int",
        _ => "Opaque",
    };
    let names: Vec<&str> = call.parameters().iter().map(|(name, _)| *name).collect();
    function.documentation += &format!("{}({})\n", call.name(), names.join(", "));
    function.forms.push((parameters, result));
}
