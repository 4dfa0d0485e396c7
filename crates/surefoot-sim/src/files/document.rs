//! TOML or JSON with a `format`, and errors that name the line and the cure.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::input::check_size;
use crate::error::{Error, refuse, suggest};
use crate::limits;

/// The version that scenario and tuning files give as their `format`.
pub(crate) const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Head {
    format: Option<f64>,
}

/// A TOML file cannot begin with a brace, so the name of the file does not matter.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    check_size(text.len() as u64, limits::TEXT_BYTES)?;
    let text = text.trim_start_matches('\u{feff}');
    // A later format may have keys that are unknown here, and its number is the better explanation.
    let format = deserialize::<Head>(text)?.format;
    if let Some(format) = format.filter(|format| *format != f64::from(FORMAT)) {
        refuse!(
            "format is {format}, but this release reads format {FORMAT}: correct it, or upgrade Surefoot"
        );
    }
    let document = deserialize(text)?;
    if format.is_none() {
        refuse!("`format` is missing: begin the file with `format = {FORMAT}`");
    }
    Ok(document)
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let (line, message) = if text.trim_start().starts_with('{') {
        match serde_json::from_str(text) {
            Ok(document) => return Ok(document),
            Err(error) => {
                let message = error.to_string();
                (
                    Some(error.line()),
                    message.rsplit_once(" at line ").map_or(&*message, |cut| cut.0).to_owned(),
                )
            }
        }
    } else {
        match toml::from_str(text) {
            Ok(document) => return Ok(document),
            Err(error) => {
                let before = error.span().filter(|span| span.end > 0).and_then(|span| text.get(..span.start));
                (before.map(|before| before.matches('\n').count() + 1), error.message().replace('\n', ": "))
            }
        }
    };
    let mut message = reword(&message);
    let quoted = line.and_then(|line| text.lines().nth(line.checked_sub(1)?)).map(str::trim);
    if let Some(quoted) =
        quoted.filter(|quoted| (3..100).contains(&quoted.len()) && !message.starts_with("unknown"))
    {
        message = format!("{message}, in `{}`", quoted.replace('\t', " "));
    }
    Err(line.into_iter().fold(Error::new(message), Error::at_line))
}

/// Serde's words, in a designer's.
fn reword(message: &str) -> String {
    for (start, noun) in [("unknown field `", "key"), ("unknown variant `", "name")] {
        if let Some((given, known)) =
            message.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected "))
        {
            return format!(
                "unknown {noun} `{given}`: {}",
                suggest(given, known.split('`').skip(1).step_by(2))
            );
        }
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        return format!("{key} is missing: add it");
    }
    [("f32", "a number"), ("f64", "a number"), ("a sequence", "a list"), ("a boolean", "true or false")]
        .iter()
        .fold(message.to_owned(), |message, (from, to)| {
            message.replace(&format!("expected {from}"), &format!("expected {to}"))
        })
}
