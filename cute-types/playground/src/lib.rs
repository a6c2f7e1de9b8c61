//! The commands of `cute` for the page: a request in JSON goes in, and a reply in JSON comes out.

mod drawing;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cute_types_cli::{Refusal, Report};
use cute_types_core::calls::Call;
use cute_types_core::hardware::ElementType;
use cute_types_core::internal::Operation;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The request, and then its reply.
static MESSAGE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn message() -> MutexGuard<'static, Vec<u8>> {
    MESSAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the message this many bytes, and returns where they lie.
#[unsafe(no_mangle)]
pub extern "C" fn message_address(length: usize) -> *mut u8 {
    let mut message = message();
    message.resize(length, 0);
    message.as_mut_ptr()
}

/// Replaces the request with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let mut message = message();
    let reply = serde_json::from_slice(&message).and_then(reply);
    *message = reply
        .unwrap_or_else(|error| serde_json::json!({ "error": error.to_string() }).to_string())
        .into_bytes();
    message.len()
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Run { command: String, question: Question },
    Svg(Question),
    Draw(drawing::Request),
    Sheet { sheet: String, threads: String },
    Names,
    Rewrite(String),
}

/// A command's operand and options.
#[derive(Deserialize)]
struct Question {
    operand: String,
    options: BTreeMap<String, String>,
}

impl Question {
    /// A blank option is one that was not given.
    fn ask(&self, command: &str) -> Result<Report, Refusal> {
        let options = self
            .options
            .iter()
            .map(|(name, value)| (name.as_str(), value.trim()));
        let options: Vec<(&str, &str)> = options.filter(|(_, value)| !value.is_empty()).collect();
        cute_types_cli::run(command, &self.operand, &options)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Answer(T),
    /// As `cute` prints it.
    Error(String),
}

/// What the page offers to fill in.
#[derive(Serialize)]
struct Names {
    functions: BTreeSet<&'static str>,
    elements: Vec<String>,
}

impl Names {
    fn new() -> Self {
        let operations = Operation::ALL.iter().map(|operation| operation.name());
        Self {
            functions: operations.chain(Call::all().map(Call::name)).collect(),
            elements: ElementType::ALL.iter().map(ToString::to_string).collect(),
        }
    }
}

fn encode<T: Serialize>(outcome: Result<T, Refusal>) -> serde_json::Result<String> {
    serde_json::to_string(
        &outcome.map_or_else(|refusal| Reply::Error(refusal.to_string()), Reply::Answer),
    )
}

fn reply(request: Request) -> serde_json::Result<String> {
    match request {
        Request::Run { command, question } => match question.ask(&command) {
            Ok(report) => encode(Ok(RawValue::from_string(report.to_json())?)),
            Err(refusal) => encode::<()>(Err(refusal)),
        },
        Request::Svg(question) => encode(question.ask("show").map(|report| report.to_svg())),
        Request::Draw(request) => encode(request.draw()),
        Request::Sheet { sheet, threads } => encode(Ok(sheet::evaluate(&sheet, &threads))),
        Request::Names => encode(Ok(Names::new())),
        Request::Rewrite(output) => encode(Ok(cute_types_cli::rewrite(&output))),
    }
}
