//! Reading and writing the caller's memory. Every pointer that comes in goes through here.
//!
//! Each function is safe to call with pointers that keep the crate's contract.

use core::ffi::{CStr, c_char};
use core::mem::size_of;

use crate::error::{Outcome, SfStatus};

/// A struct whose fields the caller reads and writes. It grows only at its end, by fields for which zero means "as before".
///
/// # Safety
/// It must be `repr(C)`, begin with a `u32` size, and be valid with any bits.
pub(crate) unsafe trait Plain: Copy {
    const NAME: &str;
    /// Its size in the first release that had it. Programs that were built then pass that for ever.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// A struct that is only room for a Rust value: a size, a stamp that says what it holds, and then the value.
///
/// # Safety
/// It must be `repr(C)`, with two `u32`s and then `u64`s.
pub(crate) unsafe trait Opaque: Sized {
    type Inner;
    const NAME: &str;
    const STAMP: [u8; 4];
}

const HEAD: usize = 8;

fn check_pointer<T>(pointer: *const T, name: &str) -> Outcome {
    let fault = if pointer.is_null() { "null" } else { "misaligned" };
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(SfStatus::BadPointer.because(format_args!("the pointer to {name} is {fault}")));
    }
    Ok(())
}

/// The size that the caller has given a struct.
unsafe fn checked_size<T>(pointer: *const T, name: &str, least: usize) -> Outcome<usize> {
    check_pointer(pointer, name)?;
    // SAFETY: it is aligned and not null, and every struct begins with its size.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if size < least || !size.is_multiple_of(align_of::<T>()) {
        return Err(SfStatus::BadStruct
            .because(format_args!("the size of {name} is {size}: begin it with SF_INIT({name})")));
    }
    Ok(size)
}

/// What an older program's struct lacks is zero.
pub(crate) unsafe fn read<T: Plain>(pointer: *const T) -> Outcome<T> {
    // SAFETY: the struct is as long as its size says, and any bits are a `T`.
    unsafe {
        let size = checked_size(pointer, T::NAME, T::FIRST_SIZE)?;
        let beyond = core::slice::from_raw_parts(pointer.cast::<u8>(), size).get(size_of::<T>()..);
        if beyond.is_some_and(|bytes| bytes.iter().any(|byte| *byte != 0)) {
            return Err(SfStatus::BadStruct
                .because(format_args!("{} uses fields that only a later Surefoot has", T::NAME)));
        }
        let mut value: T = core::mem::zeroed();
        (&raw mut value).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), size.min(size_of::<T>()));
        Ok(value)
    }
}

pub(crate) unsafe fn check_writable<T: Plain>(pointer: *mut T) -> Outcome {
    // SAFETY: by the contract.
    unsafe { checked_size(pointer, T::NAME, T::FIRST_SIZE).map(drop) }
}

/// Writes as much as the caller's struct has room for, and leaves its size alone.
pub(crate) unsafe fn write<T: Plain>(pointer: *mut T, value: T) -> Outcome {
    const SIZE: usize = size_of::<u32>();
    // SAFETY: no more is written than the struct's size says that it has.
    unsafe {
        let size = checked_size(pointer, T::NAME, T::FIRST_SIZE)?.min(size_of::<T>());
        pointer
            .cast::<u8>()
            .add(SIZE)
            .copy_from_nonoverlapping((&raw const value).cast::<u8>().add(SIZE), size - SIZE);
    }
    Ok(())
}

/// One of an array of structs, whose stride is the size of the first.
pub(crate) unsafe fn read_nth<T: Plain>(first: *const T, index: usize) -> Outcome<T> {
    // SAFETY: the array has more than `index` of them, each as long as the first.
    unsafe { read(first.byte_add(index * checked_size(first, T::NAME, T::FIRST_SIZE)?)) }
}

/// Fills an array whose first struct has its size, and says how many it took, or would take.
pub(crate) unsafe fn write_all<T: Plain>(
    first: *mut T,
    capacity: usize,
    count: *mut usize,
    needed: usize,
    values: impl Iterator<Item = T>,
) -> Outcome {
    // SAFETY: no more are written than the array has room for, each at the stride that the first one gives.
    unsafe {
        put(count, needed, "the count")?;
        if needed > capacity {
            return Err(SfStatus::NeedsRoom
                .because(format_args!("there is room for {capacity} of {needed} {}", T::NAME)));
        }
        for (index, value) in values.take(capacity).enumerate() {
            let size = checked_size(first, T::NAME, T::FIRST_SIZE)?;
            let pointer = first.byte_add(index * size);
            pointer.cast::<u32>().write(size as u32);
            write(pointer, value)?;
        }
    }
    Ok(())
}

unsafe fn room<T: Opaque>(pointer: *const T) -> Outcome<*mut T::Inner> {
    const {
        assert!(
            HEAD + size_of::<T::Inner>() <= size_of::<T>(),
            "an opaque struct never grows, so its value must fit"
        );
        assert!(align_of::<T::Inner>() <= align_of::<T>());
    }
    // SAFETY: it has been checked to be a whole `T`, which has room for the value after its head.
    unsafe {
        checked_size(pointer, T::NAME, size_of::<T>())?;
        Ok(pointer.byte_add(HEAD).cast::<T::Inner>().cast_mut())
    }
}

fn stamp_of<T>(pointer: *const T) -> *mut [u8; 4] {
    pointer.wrapping_byte_add(size_of::<u32>()).cast_mut().cast()
}

/// Puts a value in. Whatever was there is not dropped, since it may be anything.
pub(crate) unsafe fn init<T: Opaque>(pointer: *mut T, value: T::Inner) -> Outcome {
    // SAFETY: `room` has checked the whole struct.
    unsafe {
        room(pointer)?.write(value);
        stamp_of(pointer).write(T::STAMP);
    }
    Ok(())
}

/// Checks that `init` would succeed.
pub(crate) unsafe fn check_room<T: Opaque>(pointer: *mut T) -> Outcome {
    // SAFETY: by the contract.
    unsafe { room(pointer).map(drop) }
}

unsafe fn inner<T: Opaque>(pointer: *const T) -> Outcome<*mut T::Inner> {
    // SAFETY: `room` has checked the whole struct.
    unsafe {
        let inner = room(pointer)?;
        if stamp_of(pointer).read() != T::STAMP {
            return Err(SfStatus::BadStruct.because(format_args!(
                "this {} has not yet been initialised or filled, or has been freed",
                T::NAME
            )));
        }
        Ok(inner)
    }
}

pub(crate) unsafe fn get<'a, T: Opaque>(pointer: *const T) -> Outcome<&'a T::Inner> {
    // SAFETY: only `init` writes the stamp, so a value is there. It lasts through the call, which is all that `'a` is used for.
    unsafe { Ok(&*inner(pointer)?) }
}

/// As [`get`], where null means none.
pub(crate) unsafe fn get_optional<'a, T: Opaque>(pointer: *const T) -> Outcome<Option<&'a T::Inner>> {
    // SAFETY: as for `get`.
    (!pointer.is_null()).then(|| unsafe { get(pointer) }).transpose()
}

/// No other reference to the same struct may be in use.
pub(crate) unsafe fn get_mut<'a, T: Opaque>(pointer: *mut T) -> Outcome<&'a mut T::Inner> {
    // SAFETY: as for `get`, and the caller has no other reference to it.
    unsafe { Ok(&mut *inner(pointer)?) }
}

/// Drops the value, if there is one.
pub(crate) unsafe fn free<T: Opaque>(pointer: *mut T) {
    // SAFETY: the stamp says that a value is there, and clearing it keeps that from being used or dropped again.
    unsafe {
        if let Ok(inner) = inner(pointer) {
            stamp_of(pointer).write([0; 4]);
            inner.drop_in_place();
        }
    }
}

/// An array of things that are valid with any bits. With a count of zero it may be null.
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(pointer, name)?;
    // SAFETY: it is aligned and not null, and is as long as its count says.
    Ok(unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// One value that has no size of its own, such as a number or a vector.
pub(crate) unsafe fn value<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: as for `array`.
    Ok(unsafe { array(pointer, 1, name) }?[0])
}

pub(crate) unsafe fn put<T>(pointer: *mut T, value: T, name: &str) -> Outcome {
    check_pointer(pointer, name)?;
    // SAFETY: it is aligned and not null.
    unsafe { pointer.write(value) };
    Ok(())
}

/// Has `write` fill the caller's buffer, and says how many bytes it took, or would take.
pub(crate) unsafe fn fill(
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    write: impl FnOnce(&mut [u8]) -> usize,
) -> Outcome {
    // SAFETY: the buffer has `capacity` bytes. They may never have been written, so they are zeroed before Rust sees them.
    unsafe {
        let bytes: &mut [u8] = if capacity == 0 {
            &mut []
        } else {
            check_pointer(buffer, "the buffer")?;
            buffer.write_bytes(0, capacity);
            core::slice::from_raw_parts_mut(buffer, capacity)
        };
        let needed = write(bytes);
        put(length, needed, "the length")?;
        if needed > capacity {
            return Err(SfStatus::NeedsRoom
                .because(format_args!("the buffer has {capacity} bytes, and needs {needed}")));
        }
    }
    Ok(())
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    check_pointer(pointer, name)?;
    // SAFETY: it is not null, and a text ends with a zero.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| SfStatus::BadValue.because(format_args!("{name} is not UTF-8")))
}

/// Declares which Rust value an opaque struct holds.
macro_rules! opaque {
    ($type:ident holds $inner:ty, stamped $stamp:literal) => {
        // SAFETY: each such struct is declared beside this, as `repr(C)` with two `u32`s and then `u64`s.
        unsafe impl $crate::memory::Opaque for $type {
            type Inner = $inner;
            const NAME: &str = stringify!($type);
            const STAMP: [u8; 4] = *$stamp;
        }
    };
}
pub(crate) use opaque;

/// Declares a plain struct, with the last field that its first release had.
macro_rules! plain {
    ($type:ident up to $last:ident: $last_type:ty) => {
        // SAFETY: each such struct is declared beside this, as `repr(C)` with its size first. One that is read has only
        // numbers, pointers and optional functions. One with an enum is only ever written.
        unsafe impl $crate::memory::Plain for $type {
            const NAME: &str = stringify!($type);
            const FIRST_SIZE: usize = core::mem::offset_of!($type, $last) + size_of::<$last_type>();
        }
    };
}
pub(crate) use plain;
