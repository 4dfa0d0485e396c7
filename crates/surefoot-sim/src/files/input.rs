//! Opening files within a limit, and decoding text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use crate::error::{Error, refuse};

/// Bytes that can be looked over before they are all read.
pub(crate) trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}

pub(crate) fn unreadable(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file: check the path".to_owned(),
        io::ErrorKind::UnexpectedEof => "the file is cut short: save or copy it again".to_owned(),
        _ => format!("cannot read it: {error}"),
    })
}

pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<(), Error> {
    if bytes > limit {
        refuse!("it is larger than the limit of {} MiB: split it, or leave something out", limit >> 20);
    }
    Ok(())
}

pub(crate) fn open(path: &Path, limit: u64) -> Result<Box<dyn Source>, Error> {
    let opened = || -> Result<Box<dyn Source>, Error> {
        let file = File::open(path).map_err(unreadable)?;
        let about = file.metadata().map_err(unreadable)?;
        if about.is_dir() {
            refuse!("this is a folder: name a file in it");
        }
        if about.is_file() {
            check_size(about.len(), limit)?;
            return Ok(Box::new(BufReader::with_capacity(1 << 16, file)));
        }
        // A pipe has no size, and may have no end.
        let limit = limit.min(32 << 20);
        let bytes = read_all(&mut file.take(limit + 1))?;
        check_size(bytes.len() as u64, limit)?;
        Ok(Box::new(Cursor::new(bytes)))
    };
    opened().map_err(|error| error.in_file(path))
}

pub(crate) fn read_all(source: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    Ok(decode(&read_all(&mut open(path, limit)?).map_err(|error| error.in_file(path))?).into_owned())
}

/// UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and with any line ending.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let text = guess.decode(bytes).0;
    if text.contains(['\r', '\u{feff}', '\u{1a}']) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "").into()
    } else {
        text
    }
}

/// The file that `name` stands for when it is written inside `file`. Either slash separates folders.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    let plain = folder.join(name);
    if plain.exists() { plain } else { folder.join(name.replace('\\', "/")) }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
