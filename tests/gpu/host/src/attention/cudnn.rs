//! cuDNN, attention's yardstick. It runs in a Python process, in turns with our kernel.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

use super::Case;
use crate::timing::Timer;

const NEED: &str = "the comparison needs python3 with PyTorch and its cuDNN";

/// The process, which ends when its input does.
pub struct Cudnn {
    requests: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Cudnn {
    /// Starts it. Its first answer is the versions.
    pub fn start() -> Result<Self> {
        let Child { stdin, stdout, .. } = Command::new("python3")
            .args(["-c", include_str!("cudnn.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context(NEED)?;
        Ok(Self {
            requests: stdin.expect("it is piped"),
            answers: BufReader::new(stdout.expect("it is piped")).lines(),
        })
    }

    pub fn answer(&mut self) -> Result<String> {
        Ok(self.answers.next().context(NEED)??)
    }

    pub fn timer(&mut self, case: Case, repeats: u32) -> Result<Timer<'_>> {
        let Case {
            batch,
            heads,
            tokens,
            dimension,
            causal,
        } = case;
        let request = format!(
            "{batch} {heads} {tokens} {dimension} {} {repeats}\n",
            u8::from(causal)
        );
        let mut timer: Timer = Box::new(move || {
            self.requests.write_all(request.as_bytes())?;
            Ok(self.answer()?.parse()?)
        });
        // The first request also prepares the case.
        timer()?;
        Ok(timer)
    }
}
