//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;

/// A file being written. Nothing at its path changes until [`finish`](Self::finish).
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// Nameless, so that a run which is killed leaves nothing behind.
    draft: BufWriter<File>,
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => "cannot write it, since its folder does not exist: create that".to_owned(),
        kind => format!("cannot write it: {kind}"),
    })
    .in_file(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A pipe or a device is written to, not replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file())
}

impl Output {
    /// Begins a file.
    ///
    /// # Errors
    /// If its folder is missing or cannot be written to.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let draft = match () {
            () if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            () if is_stream(path) => tempfile::tempfile(),
            () => tempfile::tempfile_in(folder_of(path)),
        };
        let draft = draft.map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::with_capacity(1 << 16, draft) })
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// If it cannot be written. What was there before is then still there.
    pub fn finish(self) -> Result<(), Error> {
        let Self { path, draft } = self;
        let finished = || -> io::Result<()> {
            let mut draft = draft.into_inner()?;
            draft.rewind()?;
            if is_stream(&path) {
                return io::copy(&mut draft, &mut File::options().append(true).open(&path)?).map(drop);
            }
            let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
            // Made as any new file is, so that it has the user's usual permissions.
            let mut whole =
                tempfile::Builder::new().make_in(folder_of(&target), |name| File::create_new(name))?;
            io::copy(&mut draft, whole.as_file_mut())?;
            whole.persist(target).map(drop).map_err(|failure| failure.error)
        };
        finished().map_err(|error| unwritable(&path, &error))
    }

    /// Writes `contents` and [finishes](Self::finish).
    ///
    /// # Errors
    /// As `finish`.
    pub fn finish_with(mut self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.draft.write_all(contents.as_ref()).map_err(|error| unwritable(&self.path, &error))?;
        self.finish()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes).map_err(|error| io::Error::new(error.kind(), unwritable(&self.path, &error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
