//! The commands that answer a question.

use clap::{Command as Parser, FromArgMatches, Subcommand};

use crate::refusal::Refusal;
use crate::report::Report;
use crate::{atoms, decode, eval, explain, show, suggest};

#[derive(Subcommand)]
pub enum Command {
    Eval(eval::Eval),
    Show(show::Show),
    Explain(explain::Explain),
    Decode(decode::Decode),
    Suggest(suggest::Suggest),
    Atoms(atoms::Atoms),
}

impl Command {
    /// Goes through the parser of the command line, where the options and their rules are declared.
    pub fn new(name: &str, operand: &str, options: &[(&str, &str)]) -> Result<Self, Refusal> {
        let options = options
            .iter()
            .map(|(option, value)| format!("--{}={value}", option.replace('_', "-")));
        let words = ["cute", name].map(str::to_owned).into_iter().chain(options);
        // `show --svg` names this flag as one that it conflicts with.
        let json = clap::arg!(--json).global(true).hide(true);
        Self::augment_subcommands(Parser::new("cute").arg(json))
            .try_get_matches_from(words.chain(["--", operand].map(str::to_owned)))
            .and_then(|matches| Self::from_arg_matches(&matches))
            .map_err(|error| misuse(&error))
    }

    pub fn run(&self) -> Result<Report, Refusal> {
        match self {
            Self::Eval(eval) => eval.run(),
            Self::Show(show) => show.run(),
            Self::Explain(explain) => explain.run(),
            Self::Decode(decode) => decode.run(),
            Self::Suggest(suggest) => suggest.run(),
            Self::Atoms(atoms) => atoms.run(),
        }
    }
}

/// Clap's message without the paragraphs on how to write a command line.
fn misuse(error: &clap::Error) -> Refusal {
    let text = error.render().to_string();
    let mut paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let mut message = paragraphs.next().unwrap_or_default().trim_end().to_owned();
    for similar in paragraphs
        .flat_map(str::lines)
        .filter(|line| line.contains("similar"))
    {
        message += &similar.replace("  tip:", "\nhelp:");
    }
    Refusal::usage(message)
}
