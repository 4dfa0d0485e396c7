//! The nodes of a search, their hash table and their queue, all in the one slice that the caller gives.

use surefoot::math::Vec2;

use super::sight::Sight;
use crate::format::NONE;
use crate::polygon::Place;

/// What a node stands for. A search has one node for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Start,
    Goal,
    /// An edge between two polygons, by the lesser of its two indices.
    Edge(u32),
    /// One of the stretches of an edge that obstacles leave free.
    Stretch {
        edge: u32,
        stretch: u8,
    },
    /// A corner of an obstacle's ring.
    Ring {
        polygon: u32,
        disc: u8,
        corner: u8,
    },
    /// The far end of a link.
    Link(u32),
}

impl Key {
    #[inline(always)]
    fn hash(self) -> u32 {
        let (index, detail) = match self {
            Self::Start | Self::Goal => (NONE, 0),
            Self::Edge(index) | Self::Link(index) => (index, 0),
            Self::Stretch { edge, stretch } => (edge, u32::from(stretch)),
            Self::Ring { polygon, disc, corner } => (polygon, u32::from(disc) << 4 | u32::from(corner)),
        };
        // Fibonacci hashing, whose high bits pick the bucket.
        (index ^ detail << 22).wrapping_mul(0x9e37_79b9)
    }
}

/// The best way that is known to a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) key: Key,
    pub(super) parent: u32,
    /// Where the way goes on from.
    pub(super) place: Place,
    /// The cost from the start to there.
    pub(super) cost: f32,
    /// The polygon's own edge by which it was entered, if a route may cross that anywhere. Otherwise it is [`NONE`],
    /// and the route is pinned to the place.
    pub(super) gate: u32,
    pub(super) sight: Sight,
}

impl Visit {
    /// A visit that pins the route.
    pub(super) const fn pinned(key: Key, parent: u32, place: Place, cost: f32) -> Self {
        Self { key, parent, place, cost, gate: NONE, sight: Sight::all_round(place.point, cost) }
    }
}

/// Room for one node of a [`Search`](super::Search). A search needs about one for each edge that it looks across.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    visit: Visit,
    /// Its position in the queue, or [`NONE`] once it has left that.
    queued_at: u32,
    /// The next node in its bucket.
    next: u32,
    /// The first node of the bucket with this index. It may be left over from another search.
    bucket: u32,
    /// The entry of the queue with this index: the bits of an estimate, then the complement of a node's index, so
    /// that the newer of two equals goes first.
    entry: u64,
}

impl Node {
    /// What to fill a search's storage with.
    pub const EMPTY: Self = Self {
        visit: Visit::pinned(Key::Start, NONE, Place { polygon: 0, point: Vec2::ZERO }, 0.0),
        queued_at: NONE,
        next: NONE,
        bucket: NONE,
        entry: 0,
    };
}

impl Default for Node {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// How much of the storage is in use. Setting it to the default empties the table and the queue at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    nodes: u32,
    queued: u32,
    /// Whether a node was lost for want of room.
    pub(super) overflowed: bool,
}

pub(super) struct Nodes<'a> {
    pub(super) room: &'a mut [Node],
    pub(super) usage: &'a mut Usage,
}

/// What the table holds for a key.
#[derive(Clone, Copy)]
pub(super) enum Known {
    /// Nothing, in a bucket that begins with this node.
    New(u32),
    Queued(u32),
    Done,
}

impl Nodes<'_> {
    #[inline(always)]
    pub(super) fn visit(&self, node: u32) -> &Visit {
        &self.room[node as usize].visit
    }

    pub(super) fn pin(&mut self, node: u32) {
        self.room[node as usize].visit.gate = NONE;
    }

    #[inline(always)]
    fn bucket_of(&self, key: Key) -> usize {
        ((u64::from(key.hash()) * u64::from(self.room.len() as u32)) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn find(&self, key: Key) -> Known {
        let bucket = self.bucket_of(key);
        let first = self.room.get(bucket).map_or(NONE, |node| node.bucket);
        // A bucket is never cleared. It is in use only if its first node is, and belongs in it.
        if first >= self.usage.nodes || self.bucket_of(self.visit(first).key) != bucket {
            return Known::New(NONE);
        }
        let mut at = first;
        while let Some(node) = self.room.get(at as usize) {
            if node.visit.key == key {
                return if node.queued_at == NONE { Known::Done } else { Known::Queued(at) };
            }
            at = node.next;
        }
        Known::New(first)
    }

    /// Queues a visit, unless its node is known by a way with no greater estimate of the whole route.
    #[inline]
    pub(super) fn offer(&mut self, known: Known, visit: Visit, estimate: f32) {
        let (node, position) = match known {
            Known::Done => return,
            Known::Queued(node) => {
                let position = self.room[node as usize].queued_at;
                if estimate.to_bits() >= (self.room[position as usize].entry >> 32) as u32 {
                    return;
                }
                (node, position)
            }
            Known::New(next) => {
                let node = self.usage.nodes;
                if node as usize == self.room.len() {
                    self.usage.overflowed = true;
                    return;
                }
                self.room[node as usize].next = next;
                self.room[self.bucket_of(visit.key)].bucket = node;
                self.usage.nodes += 1;
                self.usage.queued += 1;
                (node, self.usage.queued - 1)
            }
        };
        self.room[node as usize].visit = visit;
        // Estimates are never negative, so their bits sort as they do.
        self.sift_up(position as usize, u64::from(estimate.to_bits()) << 32 | u64::from(!node));
    }

    /// Takes the node with the least estimate from the queue, which is a binary heap.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, f32)> {
        self.usage.queued = self.usage.queued.checked_sub(1)?;
        let count = self.usage.queued as usize;
        let top = self.room[0].entry;
        let last = self.room[count].entry;
        let mut hole = 0;
        while 2 * hole + 1 < count {
            let mut child = 2 * hole + 1;
            child += usize::from(child + 1 < count && self.room[child + 1].entry < self.room[child].entry);
            if last <= self.room[child].entry {
                break;
            }
            self.put(hole, self.room[child].entry);
            hole = child;
        }
        self.put(hole, last);
        let node = !(top as u32);
        self.room[node as usize].queued_at = NONE;
        Some((node, f32::from_bits((top >> 32) as u32)))
    }

    #[inline(always)]
    fn sift_up(&mut self, mut hole: usize, entry: u64) {
        while hole > 0 && entry < self.room[(hole - 1) / 2].entry {
            self.put(hole, self.room[(hole - 1) / 2].entry);
            hole = (hole - 1) / 2;
        }
        self.put(hole, entry);
    }

    #[inline(always)]
    fn put(&mut self, position: usize, entry: u64) {
        self.room[position].entry = entry;
        self.room[!(entry as u32) as usize].queued_at = position as u32;
    }
}
