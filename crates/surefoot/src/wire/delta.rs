//! Any state as its exact difference from another.
//!
//! Both sides walk a copy of the old state, and change its fields into the new one's as they go. So they agree on what
//! each field is compared with, even where a changed choice brings other fields with it.
//!
//! | Part | Bits |
//! |---|---|
//! | Each changed field | the count of unchanged ones before it plus one, in gamma code, and then the change |
//! | A change of a whole number | the difference, with its sign in the lowest bit, in gamma code |
//! | A change of a float | 0, a width less one (5), and the difference of the bits less its top one; or 1, a width (5), and so many of the new bits from the top, where the rest are zeros |
//! | End | the count of unchanged fields that are left plus one, and zeros to fill the byte |
//! | Check | 32 bits of a hash of the revision, both states and the bytes so far |

use super::WireError;
use super::bits::{BitReader, BitWriter};
use crate::SIMULATION_REVISION;
use crate::state::{Fields, Hasher, State};

const CHECK_BYTES: usize = 4;
/// The new state's fields are fetched so many at a time, which bounds the stack whatever its size.
const WINDOW: usize = 64;

/// Zigzag encoding: small differences of either sign become small numbers.
const fn difference(old: u32, new: u32) -> u32 {
    let signed = new.wrapping_sub(old) as i32;
    (signed << 1 ^ signed >> 31) as u32
}

const fn with_difference(old: u32, difference: u32) -> u32 {
    old.wrapping_add(difference >> 1 ^ (difference & 1).wrapping_neg())
}

fn check<S: State>(old: &S, new: &S, bytes: &[u8]) -> [u8; CHECK_BYTES] {
    let mut hasher = Hasher::new();
    hasher.add(&SIMULATION_REVISION);
    hasher.add(old);
    hasher.add(new);
    bytes.iter().for_each(|byte| hasher.add(byte));
    ((hasher.finish() >> 32) as u32).to_le_bytes()
}

/// Keeps the fields from `first` on, as many as fit.
struct Window {
    first: usize,
    seen: usize,
    words: [u32; WINDOW],
}

impl Fields for Window {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        if let Some(word) = self.seen.checked_sub(self.first).and_then(|at| self.words.get_mut(at)) {
            *word = *value;
        }
        self.seen += 1;
    }
}

struct Writer<'a, S> {
    new: &'a S,
    window: Window,
    field: usize,
    unchanged: u32,
    bits: BitWriter<'a>,
}

impl<S: State> Writer<'_, S> {
    /// The new state's next field, if that is not `old`.
    fn next_change(&mut self, old: u32) -> Option<u32> {
        if self.field.is_multiple_of(WINDOW) {
            self.window.first = self.field;
            self.window.seen = 0;
            { *self.new }.visit("", &mut self.window);
        }
        let new = self.window.words[self.field % WINDOW];
        self.field += 1;
        if new == old {
            self.unchanged += 1;
            return None;
        }
        self.bits.put_small(core::mem::take(&mut self.unchanged) + 1);
        Some(new)
    }
}

impl<S: State> Fields for Writer<'_, S> {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        if let Some(new) = self.next_change(*value) {
            self.bits.put_small(difference(*value, new));
            *value = new;
        }
    }

    fn number(&mut self, _: &'static str, value: &mut f32) {
        let Some(new) = self.next_change(value.to_bits()) else { return };
        let difference = difference(value.to_bits(), new);
        let top_width = 32 - new.trailing_zeros();
        // Zero, a round number and what rounding has left over all end in many zeros.
        let is_round = top_width < difference.ilog2();
        self.bits.put(u32::from(is_round), 1);
        if is_round {
            self.bits.put(top_width, 5);
            self.bits.put(new.unbounded_shr(32 - top_width), top_width);
        } else {
            self.bits.put(difference.ilog2(), 5);
            self.bits.put(difference, difference.ilog2());
        }
        *value = f32::from_bits(new);
    }
}

struct Reader<'a> {
    bits: BitReader<'a>,
    unchanged: u32,
    is_finite: bool,
}

impl Reader<'_> {
    /// Lets `change` read the next field's change, if it has one.
    fn next(&mut self, change: impl FnOnce(&mut BitReader<'_>)) {
        if let Some(left) = self.unchanged.checked_sub(1) {
            self.unchanged = left;
            return;
        }
        change(&mut self.bits);
        self.unchanged = self.bits.take_small() - 1;
    }
}

impl Fields for Reader<'_> {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        self.next(|bits| *value = with_difference(*value, bits.take_small()));
    }

    fn number(&mut self, _: &'static str, value: &mut f32) {
        self.next(|bits| {
            let is_round = bits.take(1) == 1;
            let width = bits.take(5);
            let part = bits.take(width);
            let new = if is_round {
                part.unbounded_shl(32 - width)
            } else {
                with_difference(value.to_bits(), 1 << width | part)
            };
            *value = f32::from_bits(new);
        });
        self.is_finite &= value.is_finite();
    }
}

/// Writes `new` at the start of `buffer` as its difference from `old`, which the receiver must have, and gives the bytes
/// used. Until the receiver has acknowledged a state, use one that both sides can make, such as a new character.
///
/// # Errors
/// If the buffer is too short. 1,024 bytes hold any character with no move of its own.
#[doc(alias("delta_compression", "serialize", "replicate"))]
pub fn write_delta<'a, S: State>(old: &S, new: &S, buffer: &'a mut [u8]) -> Result<&'a [u8], WireError> {
    let window = Window { first: 0, seen: 0, words: [0; WINDOW] };
    let mut writer = Writer { new, window, field: 0, unchanged: 0, bits: BitWriter::new(buffer) };
    { *old }.visit("", &mut writer);
    writer.bits.put_small(writer.unchanged + 1);
    let length = writer.bits.bytes_used();
    let packet = buffer.get_mut(..length + CHECK_BYTES).ok_or(WireError::NeedsRoom(length + CHECK_BYTES))?;
    let (body, end) = packet.split_at_mut(length);
    end.copy_from_slice(&check(old, new, body));
    Ok(packet)
}

/// The state that [`write_delta`] wrote against `old`, to the bit.
///
/// # Errors
/// If the packet is damaged or short, was written against another state, or holds an impossible value.
pub fn read_delta<S: State>(old: &S, packet: &[u8]) -> Result<S, WireError> {
    let (body, end) = packet.split_last_chunk::<CHECK_BYTES>().ok_or(WireError::Refused)?;
    let mut bits = BitReader::new(body);
    let mut reader = Reader { unchanged: bits.take_small() - 1, bits, is_finite: true };
    let mut new = *old;
    new.visit("", &mut reader);
    let is_whole = reader.unchanged == 0 && reader.bits.bytes_used() == body.len();
    if is_whole && reader.is_finite && *end == check(old, &new, body) && new.is_sound() {
        Ok(new)
    } else {
        Err(WireError::Refused)
    }
}
