//! `cute eval -`

use std::collections::BTreeMap;
use std::io::{self, Write};

use cute_types_core::notation::is_blank;

use super::input::{Lines, standard_input};
use super::output::Output;
use super::{ANSWERED, REFUSED};
use crate::eval::Answer;

pub fn eval(output: &mut Output) -> io::Result<u8> {
    let mut lines = Lines::new(standard_input());
    let mut status = ANSWERED;
    // A program on the other end may wait for one answer before it asks again.
    while let Some((number, source)) = lines.next(|| output.flush())? {
        if is_blank(&source) {
            continue;
        }
        let answer = Answer::to(&source).map_err(|refusal| refusal.on_line(number));
        if answer.is_err() {
            status = REFUSED;
        }
        match answer {
            Ok(answer) if output.json => output.write_json(&answer),
            Ok(answer) => write!(output, "{answer}").and_then(|()| output.note(answer.note)),
            Err(refusal) if output.json => output.write_json(&BTreeMap::from([("error", refusal)])),
            Err(refusal) => writeln!(output, "{}", refusal.one_line()),
        }?;
    }
    Ok(status)
}
