//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// Input that was refused, or output that could not be written. It reads as `file: line 3: cause and cure`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        // A message may quote a file, which must not get to steer the terminal or to flood it.
        let tame = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
        Self { file: None, line: None, message: message.to_string().chars().map(tame).take(900).collect() }
    }

    /// Names the file, unless a file that this one refers to is already named.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Says which key led to the trouble.
    pub(crate) fn under(mut self, key: impl fmt::Display) -> Self {
        self.message = match self.file {
            Some(_) => format!("{} (named by {key})", self.message),
            None => format!("{key}: {}", self.message),
        };
        self
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line at fault, from 1.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause and the cure.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::new(format_args!($($message)+)))
    };
}
pub(crate) use refuse;

/// "Did you mean …" for the nearest of `known`, or else the whole list.
pub(crate) fn suggest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let given: String = given.to_lowercase().chars().take(80).collect();
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&given, &name.to_lowercase());
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.7 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("use one of `{}`", known.join("`, `")),
        None => "there are none to choose from".to_owned(),
    }
}
