//! The folder of a soak's results, which a user may keep other files in.
//!
//! Each file that a soak writes ends with a seal: a checksum of its name and its text. A later run removes a file only if
//! its seal holds, so one that was edited, renamed or written by someone else stays.

use std::fs;
use std::path::{Path, PathBuf};

use surefoot_sim::limits;

use crate::answer::{Failure, Outputs, file_name, warn};

pub(super) struct Folder<'a>(&'a Path);

fn sealed(name: &str, text: &str) -> String {
    let sum =
        name.bytes().chain(text.bytes()).fold(0, |sum, byte| surefoot::state::hash(&[sum, byte.into()]));
    let seal = format!("The next soak removes this file, unless it is edited or renamed. {sum:016x}");
    if name.ends_with(".svg") { format!("{text}<!-- {seal} -->\n") } else { format!("{text}# {seal}\n") }
}

fn is_sealed(path: &Path) -> bool {
    let is_small =
        path.symlink_metadata().is_ok_and(|about| about.is_file() && about.len() < limits::ASSET_BYTES);
    let text = is_small.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
    let last_line = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
    sealed(&file_name(path), &text[..last_line]) == text
}

/// Whether a soak could have given a file this name.
fn is_ours_by_name(name: &str) -> bool {
    let is_fault = name.starts_with(|first: char| first.is_ascii_digit()) && name.ends_with(".toml");
    is_fault || (name.starts_with("map") && name.ends_with(".svg"))
}

impl<'a> Folder<'a> {
    /// Creates it if need be, and removes the results of earlier runs.
    pub(super) fn cleared(path: &'a Path) -> Result<Self, Failure> {
        let failure = |path: &Path, what: &str, error| format!("{}: cannot {what}: {error}", path.display());
        fs::create_dir_all(path).map_err(|error| failure(path, "create the folder", error))?;
        let entries = fs::read_dir(path).map_err(|error| failure(path, "read the folder", error))?;
        for file in
            entries.flatten().map(|entry| entry.path()).filter(|file| is_ours_by_name(&file_name(file)))
        {
            if is_sealed(&file) {
                fs::remove_file(&file).map_err(|error| failure(&file, "remove it", error))?;
            } else {
                warn(format_args!(
                    "{} is not from this run: it is kept, since it was edited or is not from a soak",
                    file.display()
                ));
            }
        }
        Ok(Self(path))
    }

    /// Writes a file, under another name if a user's own has this one.
    pub(super) fn write(
        &self,
        outputs: &mut Outputs,
        (stem, extension): (&str, &str),
        text: &str,
    ) -> Result<PathBuf, Failure> {
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if self.0.join(&name).symlink_metadata().is_err() {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        let path = self.0.join(&name);
        outputs.create(&path)?.finish_with(sealed(&name, &format!("{}\n", text.trim_end())))?;
        Ok(path)
    }
}
