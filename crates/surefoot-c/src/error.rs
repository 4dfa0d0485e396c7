//! Error codes and their messages.

use core::fmt::{self, Write};

use crate::memory::{Plain, write};

/// What every function that can fail returns. Unless it is `SF_STATUS_OK`, the state that it was to change is as it was.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SfStatus {
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = 1,
    /// A struct's `size` is wrong, or it has not been initialised as what is asked for.
    BadStruct = 2,
    /// A buffer is too short.
    NeedsRoom = 3,
    /// A name is unknown, or a number is out of range.
    BadValue = 4,
    /// Stored or received bytes are damaged, or are something else.
    BadBytes = 5,
    /// It needs `sf_set_allocator` first.
    NoAllocator = 6,
}

/// Where a function says what went wrong. Each takes one as its last argument, which may be null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfError {
    pub size: u32,
    /// UTF-8, ending with a zero. It is left alone by a call that succeeds.
    pub message: [core::ffi::c_char; 252],
}

// SAFETY: it is `repr(C)`, begins with its size, and has only integers.
unsafe impl Plain for SfError {
    const NAME: &str = "SfError";
    const FIRST_SIZE: usize = 256;
}

pub(crate) struct Failure {
    status: SfStatus,
    message: [core::ffi::c_char; 252],
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// `text` as C has it, cut short between two letters if need be.
pub(crate) fn c_text<const N: usize>(text: impl fmt::Display) -> [core::ffi::c_char; N] {
    struct Text<const N: usize>([u8; N], usize);

    impl<const N: usize> Write for Text<N> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for letter in text.chars() {
                // The last byte stays zero.
                let room = self.0[..N - 1].get_mut(self.1..self.1 + letter.len_utf8()).ok_or(fmt::Error)?;
                self.1 += letter.encode_utf8(room).len();
            }
            Ok(())
        }
    }
    let mut buffer = Text([0; N], 0);
    let _ = write!(buffer, "{text}");
    buffer.0.map(|byte| byte as core::ffi::c_char)
}

impl SfStatus {
    pub(crate) fn because(self, cause: impl fmt::Display) -> Failure {
        Failure { status: self, message: c_text(cause) }
    }
}

/// Runs the body of a function, and turns its failure into a status and a message.
///
/// # Safety
/// `error` keeps the crate's contract.
pub(crate) unsafe fn answer(error: *mut SfError, body: impl FnOnce() -> Outcome) -> SfStatus {
    let Err(Failure { status, message }) = body() else { return SfStatus::Ok };
    // SAFETY: by the caller's contract. If there is nowhere to write the message, the status must do.
    let _ = unsafe { write(error, SfError { size: 0, message }) };
    status
}

/// The body of an exported function, in which the crate's contract is what makes each use of a pointer safe.
macro_rules! exported {
    ($error:ident, $body:block) => {
        // SAFETY: the caller keeps the contract in the crate's docs, which is all that `memory`'s functions ask.
        unsafe { $crate::error::answer($error, || $body) }
    };
}
pub(crate) use exported;
