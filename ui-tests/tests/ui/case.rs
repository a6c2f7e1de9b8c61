//! A file of mistakes, with what its `//~` comments expect.

use std::fs;
use std::path::Path;

use crate::project::{Error, Project};

pub struct Case {
    name: String,
    source: String,
    mistakes: Vec<Mistake>,
}

struct Mistake {
    line: usize,
    words: String,
    /// The old text and the new.
    fixes: Vec<(String, String)>,
}

impl Case {
    pub fn read(file: &Path) -> Self {
        let source = fs::read_to_string(crate::root().join(file)).unwrap();
        let directory = file.parent().and_then(Path::file_name).unwrap();
        let name = format!(
            "{}-{}",
            directory.to_string_lossy(),
            file.file_stem().unwrap().to_string_lossy()
        );
        let (mut mistakes, mut code_line) = (Vec::<Mistake>::new(), 0);
        for (index, line) in source.lines().enumerate() {
            let (code, comment) = line.split_once("//~").unwrap_or((line, ""));
            if !code.trim().is_empty() {
                code_line = index;
            }
            if let Some(fix) = comment.trim().strip_prefix("fix:") {
                let (Some((old, new)), Some(mistake)) = (fix.split_once("=>"), mistakes.last_mut())
                else {
                    panic!(
                        "{name}, line {}: `fix: OLD => NEW` must follow a mistake",
                        index + 1
                    );
                };
                mistake
                    .fixes
                    .push((old.trim().to_owned(), new.trim().to_owned()));
            } else if !comment.is_empty() {
                mistakes.push(Mistake {
                    line: code_line,
                    words: comment.to_owned(),
                    fixes: Vec::new(),
                });
            }
        }
        assert!(!mistakes.is_empty(), "{name} marks no mistake");
        Self {
            name,
            source,
            mistakes,
        }
    }

    /// Panics unless the errors that `shown` keeps are the expected ones, and the fixes compile.
    pub fn verify(cases: &[Self], project: &str, shown: fn(Vec<Error>) -> Vec<Error>) {
        let mistaken = (cases.iter()).map(|case| (case.name.as_str(), case.source.clone()));
        let mut errors = Project::new(project, "cute-types").check(mistaken);

        let (mut twins, mut complaints) = (Vec::new(), Vec::new());
        for case in cases {
            let own;
            (own, errors) = errors
                .into_iter()
                .partition(|error| error.program == case.name);
            match case.mended(&Vec::from_iter(&shown(own))) {
                Ok(source) => twins.push((case.name.as_str(), source)),
                Err(complaint) => complaints.push(format!("{}: {complaint}", case.name)),
            }
        }
        for error in Project::new(&format!("{project}-fixed"), "cute-types").check(twins) {
            complaints.push(format!(
                "{} fails with its fixes made:\n{}",
                error.program, error.rendered
            ));
        }
        assert!(complaints.is_empty(), "\n{}", complaints.join("\n\n"));
    }

    /// Checks that `errors` are the expected ones, and gives the source with every fix made.
    fn mended(&self, errors: &[&Error]) -> Result<String, String> {
        let is_marked = |error: &Error| {
            self.mistakes
                .iter()
                .any(|mistake| error.line == Some(mistake.line))
        };
        if let Some(error) = errors.iter().find(|error| !is_marked(error)) {
            return Err(format!(
                "no comment expects this error:\n{}",
                error.rendered
            ));
        }
        let mut lines: Vec<String> = (self.source.lines())
            .map(|line| line.split("//~").next().unwrap_or(line).to_owned())
            .collect();
        for mistake in &self.mistakes {
            (mistake.error(errors))
                .and_then(|error| mistake.mend(&mut lines, error))
                .map_err(|complaint| format!("line {}: {complaint}", mistake.line + 1))?;
        }
        Ok(lines.join("\n"))
    }
}

impl Mistake {
    fn error<'a>(&self, errors: &[&'a Error]) -> Result<&'a Error, String> {
        let own: Vec<_> = errors
            .iter()
            .filter(|error| error.line == Some(self.line))
            .collect();
        let [error] = own[..] else {
            let rendered: String = own.iter().map(|error| error.rendered.as_str()).collect();
            return Err(format!("{} errors instead of one\n{rendered}", own.len()));
        };
        if error.rendered.contains("UInt<") {
            return Err(format!("the error shows `UInt<`:\n{}", error.rendered));
        }
        let is_method = ["refused here", "needs the operation's bound"]
            .iter()
            .any(|label| error.words.contains(label));
        let is_long = error.rendered.trim_end().lines().count() > 15 || error.rendered.len() > 2000;
        if is_method && (is_long || error.rendered.contains("cute-types/src")) {
            return Err(format!("the error is not brief:\n{}", error.rendered));
        }
        match self
            .words
            .split(" ... ")
            .map(str::trim)
            .find(|words| !error.words.contains(words))
        {
            Some(words) => Err(format!("the error lacks `{words}`:\n{}", error.rendered)),
            None => Ok(error),
        }
    }

    fn mend(&self, lines: &mut [String], error: &Error) -> Result<(), String> {
        let suggestion = suggestion(&error.words);
        let takes_it = self.fixes.iter().any(|(_, new)| new.contains("$help"));
        match suggestion {
            _ if self.fixes.is_empty() => return Err("the mistake has no fix".into()),
            Some(fix) if !takes_it => return Err(format!("no fix uses `$help`, which is `{fix}`")),
            None if takes_it => {
                return Err(format!("the error suggests nothing:\n{}", error.rendered));
            }
            _ => {}
        }
        for (old, new) in &self.fixes {
            let line = lines[..=self.line]
                .iter_mut()
                .rfind(|line| line.contains(old));
            let line = line.ok_or_else(|| format!("no line at or above holds `{old}`"))?;
            *line = line.replacen(
                old,
                &new.replace("$help", suggestion.unwrap_or_default()),
                1,
            );
        }
        Ok(())
    }
}

/// The `FIX` of `help: lead: FIX` or of ``help: did you mean `FIX`?``. Advice in prose is none.
fn suggestion(message: &str) -> Option<&str> {
    // Rust 1.85 quotes a const's panic, and follows it with its place.
    let message = message.split("', src/bin/").next()?;
    let mut advice = message
        .lines()
        .filter_map(|line| line.trim().strip_prefix("help: "));
    advice.find_map(|advice| match advice.strip_prefix("did you mean `") {
        Some(name) => name.strip_suffix("`?"),
        None => {
            let (_, fix) = advice.rsplit_once(": ")?;
            let is_plain_word = |word: &str| {
                word.len() > 1 && word.chars().all(|letter| letter.is_ascii_lowercase())
            };
            let is_prose =
                fix.contains('`') || (fix.contains(' ') && fix.split(' ').any(is_plain_word));
            (!is_prose).then_some(fix)
        }
    })
}
