//! The README and the manual show what `cute` prints now.
//!
//! In a `console` block, each `$` command that runs `cute` goes to `sh`, and the lines after it must
//! be its output and its errors. Each picture must be what one of those commands writes. Set
//! `CUTE_DOCS=overwrite` to update both.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const PICTURES: &str = "docs/pictures";

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    entries.map(|entry| entry.unwrap().path())
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap().replace("\r\n", "\n")
}

fn run(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_cute")).parent().unwrap();
    let inherited = env::var_os("PATH").unwrap();
    let path = [binaries.into()]
        .into_iter()
        .chain(env::split_paths(&inherited));
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .env("PATH", env::join_paths(path).unwrap())
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .output();
    String::from_utf8(output.expect("the examples need sh").stdout).unwrap()
}

/// The page with fresh output after each command, and the number of commands.
fn refreshed(page: &Path, folder: &Path) -> (String, usize) {
    let old = read(page);
    let (mut new, mut commands, mut in_console) = (String::new(), 0, false);
    let mut lines = old.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        new += line;
        if line.starts_with("```") {
            in_console = line.trim_end() == "```console";
        }
        let is_prompt = line.trim_start().starts_with("$ ");
        if !(is_prompt && (line.contains("$ cute ") || line.contains("| cute "))) {
            continue;
        }
        assert!(
            in_console && line.starts_with('$'),
            "{page:?}: only an unindented console block can be checked: {line}"
        );
        let mut command = line[2..].to_owned();
        while let Some(more) = lines.next_if(|_| command.ends_with("\\\n")) {
            command += more;
            new += more;
        }
        let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
        while lines.next_if(is_output).is_some() {}
        new += &run(&command, folder);
        commands += 1;
    }
    (new, commands)
}

fn pictures(root: &Path) -> BTreeMap<OsString, String> {
    let named = |file: PathBuf| (file.file_name().unwrap().to_owned(), read(&file));
    files(&root.join(PICTURES)).map(named).collect()
}

#[test]
fn commands_and_pictures_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
    let _ = fs::remove_dir_all(&scratch);
    fs::create_dir_all(scratch.join(PICTURES)).unwrap();

    let (mut fresh, mut commands) = (Vec::new(), 0);
    for page in files(&root).chain(files(&root.join("docs"))) {
        if page.extension().is_some_and(|extension| extension == "md") {
            let (text, count) = refreshed(&page, &scratch);
            fresh.push((page, text));
            commands += count;
        }
    }
    assert_ne!(commands, 0);
    let mut unexplained = pictures(&root);
    for (name, svg) in pictures(&scratch) {
        unexplained.remove(&name);
        fresh.push((root.join(PICTURES).join(name), svg));
    }
    let unexplained: Vec<OsString> = unexplained.into_keys().collect();
    assert!(unexplained.is_empty(), "no command draws {unexplained:?}");

    let overwrite = env::var("CUTE_DOCS").is_ok_and(|mode| mode == "overwrite");
    for (file, new) in fresh {
        let old = if file.exists() {
            read(&file)
        } else {
            String::new()
        };
        if old != new && overwrite {
            fs::write(file, new).unwrap();
        } else if old != new {
            let pairs = old.lines().zip(new.lines());
            let same = pairs.take_while(|(old, new)| old == new).count();
            let [old, new] = [&old, &new].map(|text| text.lines().nth(same).unwrap_or_default());
            panic!(
                "{}:{} is stale; CUTE_DOCS=overwrite updates it\n-{old}\n+{new}",
                file.display(),
                same + 1
            );
        }
    }
}
