//! A crate outside the workspace, checked as a user's would be.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Project {
    directory: PathBuf,
}

/// One error of the compiler.
pub struct Error {
    pub program: String,
    /// Counting from 0, if it points into the program.
    pub line: Option<usize>,
    /// The message with its labels and notes, without the quoted source.
    pub words: String,
    pub rendered: String,
}

impl Project {
    /// A crate whose one dependency is `cute-types`, under the name `dependency`.
    pub fn new(name: &str, dependency: &str) -> Self {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui").join(name);
        if directory.exists() {
            fs::remove_dir_all(&directory).unwrap();
        }
        fs::create_dir_all(directory.join("src/bin")).unwrap();
        let library = crate::root().join("../cute-types");
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\n\
             {dependency} = {{ package = 'cute-types', path = {library:?} }}\n\
             [profile.dev]\ndebug = false\nincremental = false\n"
        );
        fs::write(directory.join("Cargo.toml"), manifest).unwrap();
        fs::copy(
            crate::root().join("../Cargo.lock"),
            directory.join("Cargo.lock"),
        )
        .unwrap();
        Self { directory }
    }

    /// The errors of `cargo check` on these programs, given by name and source.
    pub fn check<'a>(&self, programs: impl IntoIterator<Item = (&'a str, String)>) -> Vec<Error> {
        self.run("check", programs)
    }

    /// The same for any command of Cargo.
    pub fn run<'a>(
        &self,
        command: &str,
        programs: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Vec<Error> {
        let mut names = Vec::new();
        for (name, source) in programs {
            fs::write(self.directory.join(format!("src/bin/{name}.rs")), source).unwrap();
            names.push(name);
        }
        if names.is_empty() {
            return Vec::new();
        }
        let output = Command::new(env!("CARGO"))
            .args([
                command,
                "--offline",
                "--keep-going",
                "--message-format=json",
                "--target-dir=../target",
            ])
            .current_dir(&self.directory)
            .output()
            .unwrap();
        let mut errors: Vec<Error> = Vec::new();
        for report in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let report = report.unwrap();
            // An error in an instantiated const is followed by a note that names the call.
            if let (Some(error), Some("note")) =
                (errors.last_mut(), report["message"]["level"].as_str())
            {
                error.line = error.line.or(primary_line(&report["message"]));
            }
            errors.extend(Error::from_report(&report));
        }
        if let Some(error) = errors
            .iter()
            .find(|error| !names.contains(&error.program.as_str()))
        {
            panic!("{} does not compile:\n{}", error.program, error.rendered);
        }
        let explained = output.status.success() || !errors.is_empty();
        assert!(explained, "{}", String::from_utf8_lossy(&output.stderr));
        errors
    }
}

impl Error {
    fn from_report(report: &Value) -> Option<Self> {
        let message = &report["message"];
        if !message["level"].as_str()?.starts_with("error") {
            return None;
        }
        Some(Self {
            program: report["target"]["name"].as_str()?.to_owned(),
            line: primary_line(message),
            words: words(message),
            rendered: message["rendered"].as_str()?.to_owned(),
        })
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn primary_line(message: &Value) -> Option<usize> {
    let primary = items(&message["spans"]).find(|span| span["is_primary"] == true);
    primary.and_then(line_in_program)
}

fn line_in_program(span: &Value) -> Option<usize> {
    if Path::new(span["file_name"].as_str()?).starts_with("src/bin") {
        return Some(span["line_start"].as_u64()? as usize - 1);
    }
    line_in_program(&span["expansion"]["span"])
}

fn words(message: &Value) -> String {
    let labels = items(&message["spans"]).map(|span| &span["label"]);
    let own = [&message["message"]]
        .into_iter()
        .chain(labels)
        .filter_map(Value::as_str);
    let all: Vec<String> = own
        .map(str::to_owned)
        .chain(items(&message["children"]).map(words))
        .collect();
    all.join("\n")
}
