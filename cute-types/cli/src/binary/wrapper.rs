//! `cute` between cargo and rustc, where `cute check` puts it.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use cute_types_core::internal::MARKED_COPY;

use crate::diagnostics::configurations::{CompilerError, with_configurations};

/// Set while `cute` stands between cargo and rustc. It holds the user's own wrapper, if any.
pub const INNER_WRAPPER: &str = "CUTE_RUSTC_WRAPPER";

/// Whether cargo is running `cute` in the place of `compiler`.
pub fn is_wrapping(compiler: &OsStr) -> bool {
    let is_ours = |word: &str| {
        word.starts_with('-')
            || word == "help"
            || <super::Task as clap::Subcommand>::has_subcommand(word)
    };
    env::var_os(INNER_WRAPPER).is_some() && !compiler.to_str().is_some_and(is_ours)
}

/// Runs rustc with `--verbose`, so that it prints types in full, and once more to name the configurations
/// of its errors.
///
/// Its files of long types do not say which line belongs to which error, and a part that it prints as
/// `_` is in no file. A wrapper, unlike `RUSTFLAGS`, makes cargo rebuild nothing.
pub fn wrap(line: &[OsString]) -> io::Result<u8> {
    let inner = env::var_os(INNER_WRAPPER).filter(|wrapper| !wrapper.is_empty());
    let mut words = inner.iter().chain(line);
    let mut compiler = Command::new(words.next().expect("the line names a compiler"));
    compiler.args(words);
    let has = |flag: &str| line.iter().any(|word| word == flag);
    if !has("--error-format=json") {
        return compiler.status().map(code);
    }
    if !has("--verbose") && !has("-v") {
        compiler.arg("--verbose");
    }
    let mut child = compiler.stderr(Stdio::piped()).spawn()?;
    let held = pass_on(child.stderr.take().expect("it is piped"))?;
    let status = child.wait()?;
    if !held.is_empty() {
        let marked = compiler
            .env(MARKED_COPY, "1")
            .stdout(Stdio::null())
            .output()?;
        let named = with_configurations(&held, &String::from_utf8_lossy(&marked.stderr));
        io::stderr().write_all(named.as_bytes())?;
    }
    Ok(code(status))
}

/// Passes rustc's messages on as they come, since cargo starts other crates on them. From the first error
/// that may lie in a template, it returns them instead.
fn pass_on(messages: impl Read) -> io::Result<String> {
    let has_template =
        |file: &str| fs::read_to_string(file).is_ok_and(|source| source.contains("template"));
    let (mut seen, mut held) = (HashSet::new(), String::new());
    for line in BufReader::new(messages).split(b'\n') {
        let line = format!("{}\n", String::from_utf8_lossy(&line?));
        // An incremental build gives a template's message once for each copy.
        if line.starts_with('{') && !seen.insert(line.clone()) {
            continue;
        }
        if !held.is_empty()
            || CompilerError::read(&line).is_some_and(|error| error.files().any(has_template))
        {
            held += &line;
        } else {
            io::stderr().write_all(line.as_bytes())?;
        }
    }
    Ok(held)
}

pub fn code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status
        .code()
        .and_then(|code| code.try_into().ok())
        .unwrap_or(u8::MAX)
}
