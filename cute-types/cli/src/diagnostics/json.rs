//! The diagnostics of `--message-format=json`, and of rustc's `--error-format=json`.

use serde_json::Value;

use super::coloured::Coloured;
use super::{ReadFile, as_rust, rewrite_texts};

/// The line rewritten, if it is a diagnostic in JSON.
pub fn rewrite(line: &str, read: ReadFile<'_>) -> Option<String> {
    let mut record: Value = serde_json::from_str(line).ok()?;
    let original = record.clone();
    let is_cargos = record["message"].is_object();
    let diagnostic = if is_cargos {
        &mut record["message"]
    } else {
        &mut record
    };
    diagnostic.get("children")?;

    if let Some(Value::String(rendered)) = diagnostic.get_mut("rendered") {
        *rendered = rewrite_texts(&[rendered], read).concat();
    }
    let mut texts = Vec::new();
    collect(diagnostic, &mut texts);
    let rewritten = rewrite_texts(
        &texts.iter().map(|text| text.as_str()).collect::<Vec<_>>(),
        read,
    );
    for (text, new) in texts.into_iter().zip(rewritten) {
        *text = new;
    }
    if let Some(Value::Array(children)) = diagnostic.get_mut("children") {
        children
            .retain(|child| child["message"] != "" || child["spans"] != Value::Array(Vec::new()));
    }
    let ending = &line[line.trim_end().len()..];
    Some(if record == original {
        line.to_owned()
    } else {
        format!("{record}{ending}")
    })
}

/// Gathers what is for people, in the order that rustc prints it, and rewrites each suggestion.
fn collect<'a>(value: &'a mut Value, texts: &mut Vec<&'a mut String>) {
    let Value::Object(fields) = value else {
        return;
    };
    let mut fields: Vec<(&String, &mut Value)> = fields.iter_mut().collect();
    fields.sort_by_key(|(key, _)| *key == "children");
    for (key, field) in fields {
        match (key.as_str(), field) {
            ("message" | "label", Value::String(text)) => texts.push(text),
            ("suggested_replacement", Value::String(code)) if code.contains("UTerm") => {
                *code = Coloured::new(code).edited(&as_rust(code));
            }
            ("spans" | "children", Value::Array(items)) => {
                items.iter_mut().for_each(|item| collect(item, texts));
            }
            _ => {}
        }
    }
}
