//! A performer as its exact difference from an earlier one.
//!
//! | Part | Bytes |
//! |---|---|
//! | The length of the next part | 2 |
//! | Fields | as [`surefoot::wire::write_delta`] writes them, with the route's counts and its checksum |
//! | If the route has changed | how many of its words have not (4), and the rest (4 each) |

use surefoot::moves::Move;
use surefoot::wire::{self, WireError};

use super::Performer;
use super::snapshot::{RouteSummary, route_words};

impl<M: Move> Performer<M> {
    /// Writes the character, the agent with its route and the clips in progress at the start of `buffer`, as their
    /// difference from `old`, and gives the bytes used. It does not allocate.
    ///
    /// # Errors
    /// If the buffer is too short.
    pub fn write_delta<'a>(&self, old: &Self, buffer: &'a mut [u8]) -> Result<&'a [u8], WireError> {
        let words = || route_words(&self.routes);
        let kept = words().zip(route_words(&old.routes)).take_while(|(new, old)| new == old).count();
        let has_changed = RouteSummary::of(&self.routes) != RouteSummary::of(&old.routes);
        let route = || core::iter::once(kept as u32).chain(words().skip(kept)).filter(|_| has_changed);
        let rest = 2 + 4 * route().count();

        let fields =
            wire::write_delta(&old.fields(), &self.fields(), buffer.get_mut(2..).unwrap_or_default());
        let length = match fields {
            Ok(packet) => packet.len(),
            Err(WireError::NeedsRoom(bytes)) => bytes,
            Err(other) => return Err(other),
        };
        let packet = buffer.get_mut(..length + rest).ok_or(WireError::NeedsRoom(length + rest))?;
        packet[..2].copy_from_slice(&(length as u16).to_le_bytes());
        for (bytes, word) in packet[2 + length..].as_chunks_mut().0.iter_mut().zip(route()) {
            *bytes = word.to_le_bytes();
        }
        Ok(packet)
    }

    /// Becomes what [`write_delta`](Self::write_delta) wrote against `old`. It allocates only if the route is longer than
    /// any that it has had. It has no report, plan or happenings until its next step.
    ///
    /// # Errors
    /// If the packet is damaged or short, or was written against another state. Nothing changes then.
    pub fn read_delta(&mut self, old: &Self, packet: &[u8]) -> Result<(), WireError> {
        let (length, rest) = packet.split_first_chunk().ok_or(WireError::Refused)?;
        let (fields, route) =
            rest.split_at_checked(u16::from_le_bytes(*length).into()).ok_or(WireError::Refused)?;
        let (character, (memory, summary)) = wire::read_delta(&old.fields(), fields)?;
        let old_words = route_words(&old.routes);
        let (kept, fresh) = match route.as_chunks::<4>() {
            ([], []) => (usize::MAX, &[][..]),
            ([kept, fresh @ ..], []) if u32::from_le_bytes(*kept) as usize <= old_words.clone().count() => {
                (u32::from_le_bytes(*kept) as usize, fresh)
            }
            _ => return Err(WireError::Refused),
        };
        let words = old_words.take(kept).chain(fresh.iter().copied().map(u32::from_le_bytes));
        summary.fill(words, &mut self.routes).map_err(|_| WireError::Refused)?;
        self.character = character;
        self.memory = memory;
        self.output.clear();
        self.plan = None;
        Ok(())
    }
}
