//! What a command has to say, and how that reaches the terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value, json};
use surefoot_sim::Output;

/// Bad usage or input.
pub(crate) type Failure = Box<dyn std::error::Error>;

/// The result of a command that ran to its end.
pub(crate) struct Answer {
    pub(crate) text: String,
    pub(crate) json: Value,
    /// Whether every check held.
    pub(crate) passed: bool,
}

pub(crate) fn print(result: Result<Answer, Failure>, as_json: bool) -> ExitCode {
    let (answer, status) = match result {
        Ok(answer) => {
            let status = u8::from(!answer.passed);
            (answer, status)
        }
        Err(failure) => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            (Answer { text: String::new(), json: json!({ "error": failure.to_string() }), passed: false }, 2)
        }
    };
    let text = if as_json { format!("{}\n", answer.json) } else { answer.text };
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        // A reader such as `head` may stop listening.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::from(status),
    }
}

pub(crate) fn warn(warning: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

/// A number as its shortest decimal, without the digits that widening to `f64` would add.
pub(crate) fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

pub(crate) fn vector(value: surefoot::math::Vec3) -> Value {
    value.to_array().map(number).into_iter().collect()
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Opens a command's outputs before its work begins, and keeps them off its inputs and off each other.
pub(crate) struct Outputs {
    taken: Vec<PathBuf>,
    written: Vec<PathBuf>,
}

fn identity(path: &Path) -> PathBuf {
    let in_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

impl Outputs {
    pub(crate) fn sparing<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { taken: inputs.into_iter().map(identity).collect(), written: Vec::new() }
    }

    pub(crate) fn create(&mut self, path: &Path) -> Result<Output, Failure> {
        let is_device = path.metadata().is_ok_and(|about| !about.is_file());
        if !is_device && self.taken.contains(&identity(path)) {
            return Err(format!(
                "{}: this command already reads or writes that file: choose another name",
                path.display()
            )
            .into());
        }
        self.taken.push(identity(path));
        self.written.push(path.to_owned());
        Ok(Output::create(path)?)
    }

    pub(crate) fn optional(&mut self, path: Option<&PathBuf>) -> Result<Option<Output>, Failure> {
        path.map(|path| self.create(path)).transpose()
    }

    /// A line for each file.
    pub(crate) fn listing(&self) -> String {
        self.written.iter().map(|path| format!("Wrote {}\n", path.display())).collect()
    }
}
