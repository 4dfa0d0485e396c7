//! The bytes of a baked navmesh. Everything is little-endian 32-bit words, with no need of alignment.
//!
//! | Part | Words |
//! |---|---|
//! | Header | magic (2), format, whether the body was given, checksum (2), counts of the five parts below, origin (3), axes (9), body (6), a bit for each area in use (8), the fingerprint of the tuning that links were found for or 0 |
//! | Polygon | first edge and count, first relief triangle and count, first link and count, area, island |
//! | Edge | the corner at which it begins (3), the polygon beyond it, that polygon's edge |
//! | Relief | three corners (9) |
//! | Link | start (3), end (3), the polygon at the end, extra cost, area, whether it has a twin that goes back, the user's data, whether the body crosses it by itself, and if so: kinds, seconds, drop, heading in the world (3), run-up, pace, take-off speed, jump height, air jumps, dashes, steers, entry speed |
//! | Branch | least corner (3), greatest corner (3), then a leaf's polygon or the first branch that is not under this one |
//!
//! Points are in the mesh's own axes. Links are listed by the polygon at their start. Branches make a tree of boxes
//! in depth-first order.

use core::fmt;
use core::ops::Range;

use surefoot::math::{Vec2, Vec3};
use surefoot::motor::BodyTuning;
use surefoot::state::{Fields, Hasher};
use surefoot::traverse::{LinkKinds, Technique, Traversal};

use crate::frame::Frame;

pub(crate) const MAGIC: [u8; 8] = *b"SFNAVMSH";
pub(crate) const FORMAT: u32 = 1;
pub(crate) const CHECKSUM_AT: usize = 16;
/// No polygon, edge or node.
pub(crate) const NONE: u32 = u32::MAX;
/// Set in the last word of a branch that holds one polygon.
pub(crate) const LEAF: u32 = 1 << 31;
/// Metres from the origin. It keeps every product of coordinates finite.
pub(crate) const MAX_COORDINATE: f32 = 1e7;

pub(crate) type Header = [u8; 152];
pub(crate) type PolygonEntry = [u8; 32];
pub(crate) type EdgeEntry = [u8; 20];
pub(crate) type ReliefEntry = [u8; 36];
pub(crate) type LinkEntry = [u8; 104];
pub(crate) type BranchEntry = [u8; 28];

#[inline(always)]
pub(crate) fn word<const N: usize>(entry: &[u8; N], at: usize) -> u32 {
    u32::from_le_bytes(entry.as_chunks::<4>().0[at])
}

#[inline(always)]
pub(crate) fn number<const N: usize>(entry: &[u8; N], at: usize) -> f32 {
    f32::from_bits(word(entry, at))
}

#[inline(always)]
pub(crate) fn point<const N: usize>(entry: &[u8; N], at: usize) -> Vec3 {
    Vec3::new(number(entry, at), number(entry, at + 1), number(entry, at + 2))
}

/// The corner at which an edge begins, from above.
#[inline(always)]
pub(crate) fn corner(edge: &EdgeEntry) -> Vec2 {
    Vec2::new(number(edge, 0), number(edge, 2))
}

/// The polygon beyond an edge, or [`NONE`].
#[inline(always)]
pub(crate) fn beyond(edge: &EdgeEntry) -> u32 {
    word(edge, 3)
}

/// The same edge as the polygon beyond has it.
#[inline(always)]
pub(crate) fn twin(edge: &EdgeEntry) -> u32 {
    word(edge, 4)
}

/// A polygon's entries in another part.
#[inline(always)]
fn run(polygon: &PolygonEntry, at: usize) -> Range<u32> {
    word(polygon, at)..word(polygon, at).wrapping_add(word(polygon, at + 1))
}

#[inline(always)]
pub(crate) fn edges_of(polygon: &PolygonEntry) -> Range<u32> {
    run(polygon, 0)
}

#[inline(always)]
pub(crate) fn relief_of(polygon: &PolygonEntry) -> Range<u32> {
    run(polygon, 2)
}

#[inline(always)]
pub(crate) fn links_of(polygon: &PolygonEntry) -> Range<u32> {
    run(polygon, 4)
}

#[inline(always)]
pub(crate) fn area_of(polygon: &PolygonEntry) -> u8 {
    word(polygon, 6) as u8
}

#[inline(always)]
pub(crate) fn island_of(polygon: &PolygonEntry) -> u32 {
    word(polygon, 7)
}

/// The least corner of a branch's box, and the greatest.
#[inline(always)]
pub(crate) fn box_of(branch: &BranchEntry) -> [Vec3; 2] {
    [point(branch, 0), point(branch, 3)]
}

/// What the last word of a branch says.
#[derive(Clone, Copy)]
pub(crate) enum BranchKind {
    Leaf { polygon: u32 },
    Inner { skip_to: usize },
}

impl BranchKind {
    #[inline(always)]
    pub(crate) fn of(branch: &BranchEntry) -> Self {
        Self::from_word(word(branch, 6))
    }

    #[inline(always)]
    pub(crate) const fn from_word(last: u32) -> Self {
        if last & LEAF == 0 {
            Self::Inner { skip_to: last as usize }
        } else {
            Self::Leaf { polygon: last & !LEAF }
        }
    }
}

/// One direction of a link, in the mesh's own axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredLink {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    pub(crate) landing: u32,
    pub(crate) cost: f32,
    pub(crate) area: u8,
    pub(crate) two_way: bool,
    pub(crate) data: u32,
    pub(crate) traversal: Option<Traversal>,
}

impl StoredLink {
    pub(crate) fn read(entry: &LinkEntry) -> Self {
        Self {
            from: point(entry, 0),
            to: point(entry, 3),
            landing: word(entry, 6),
            cost: number(entry, 7),
            area: word(entry, 8) as u8,
            two_way: word(entry, 9) != 0,
            data: word(entry, 10),
            traversal: (word(entry, 11) != 0).then(|| read_traversal(entry)),
        }
    }
}

fn read_traversal(entry: &LinkEntry) -> Traversal {
    let mut technique = Technique::default();
    technique.heading = point(entry, 15);
    technique.run_up = number(entry, 18);
    technique.pace = number(entry, 19);
    technique.take_off_speed = number(entry, 20);
    technique.jump_height = number(entry, 21);
    technique.air_jumps = word(entry, 22);
    technique.dashes = word(entry, 23) != 0;
    technique.entry_speed = number(entry, 25);
    technique.steers = word(entry, 24) != 0;
    Traversal::new(technique, LinkKinds::from_bits(word(entry, 12)), number(entry, 13), number(entry, 14))
}

/// Whether its numbers are finite, and can be searched and played.
pub(crate) fn is_sound(traversal: &Traversal) -> bool {
    let Technique { heading, entry_speed, run_up, pace, take_off_speed, jump_height, .. } =
        traversal.technique;
    let sizes =
        [traversal.seconds, traversal.drop, entry_speed, run_up, pace, jump_height, take_off_speed.abs()];
    heading.is_normalized() && sizes.iter().all(|size| (0.0..=MAX_COORDINATE).contains(size))
}

/// Why bytes are not a navmesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin as a baked navmesh does.
    NotANavmesh,
    /// They are in this format, which a later release wrote.
    UnknownFormat(u32),
    /// There are fewer or more than the header says.
    WrongLength,
    /// The checksum is wrong, or the parts do not fit together.
    Damaged,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANavmesh => f.write_str("this is not a baked Surefoot navmesh"),
            Self::UnknownFormat(format) => {
                write!(f, "the baked navmesh has format {format}, but this release reads format {FORMAT}")
            }
            Self::WrongLength => {
                f.write_str("the baked navmesh is cut short or has bytes added: bake it again")
            }
            Self::Damaged => f.write_str("the baked navmesh is damaged: bake it again"),
        }
    }
}

impl core::error::Error for FormatError {}

/// The parts of a baked navmesh.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub(crate) header: &'a Header,
    pub(crate) polygons: &'a [PolygonEntry],
    pub(crate) edges: &'a [EdgeEntry],
    pub(crate) relief: &'a [ReliefEntry],
    pub(crate) links: &'a [LinkEntry],
    pub(crate) branches: &'a [BranchEntry],
}

impl<'a> Parts<'a> {
    /// Splits `bytes` by their header, without reading the rest.
    #[inline]
    pub(crate) fn split(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(FormatError::NotANavmesh);
        }
        let (header, mut rest): (&Header, _) = bytes.split_first_chunk().ok_or(FormatError::WrongLength)?;
        if word(header, 2) != FORMAT {
            return Err(FormatError::UnknownFormat(word(header, 2)));
        }
        let parts = Self {
            header,
            polygons: take(&mut rest, word(header, 6))?,
            edges: take(&mut rest, word(header, 7))?,
            relief: take(&mut rest, word(header, 8))?,
            links: take(&mut rest, word(header, 9))?,
            branches: take(&mut rest, word(header, 10))?,
        };
        if rest.is_empty() { Ok(parts) } else { Err(FormatError::WrongLength) }
    }

    pub(crate) fn has_body(&self) -> bool {
        word(self.header, 3) != 0
    }

    pub(crate) fn checksum(&self) -> u64 {
        u64::from(word(self.header, 4)) | u64::from(word(self.header, 5)) << 32
    }

    #[inline]
    pub(crate) fn frame(&self) -> Frame {
        let header = self.header;
        Frame { origin: point(header, 11), axes: [point(header, 14), point(header, 17), point(header, 20)] }
    }

    #[inline]
    pub(crate) fn body(&self) -> BodyTuning {
        let mut body = BodyTuning::default();
        body.radius = number(self.header, 23);
        body.height = number(self.header, 24);
        body.skin = number(self.header, 25);
        body.step_height = number(self.header, 26);
        body.max_slope_degrees = number(self.header, 27);
        body.snap = number(self.header, 28);
        body
    }

    pub(crate) fn links_for(&self) -> Option<u32> {
        Some(word(self.header, 37)).filter(|fingerprint| *fingerprint != 0)
    }

    /// Whether any polygon or link has this area.
    pub(crate) fn uses_area(&self, area: u8) -> bool {
        word(self.header, 29 + usize::from(area / 32)) >> (area % 32) & 1 != 0
    }
}

/// Takes `count` entries from the front of `bytes`.
#[inline]
fn take<'a, const N: usize>(bytes: &mut &'a [u8], count: u32) -> Result<&'a [[u8; N]], FormatError> {
    let length = usize::try_from(count).ok().and_then(|count| count.checked_mul(N));
    let taken = length.and_then(|length| bytes.split_off(..length)).ok_or(FormatError::WrongLength)?;
    Ok(taken.as_chunks().0)
}

/// Of everything but the checksum itself.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = Hasher::new();
    for part in [&bytes[..CHECKSUM_AT], &bytes[CHECKSUM_AT + 8..]] {
        for word in part.as_chunks::<4>().0 {
            hasher.word("", &mut u32::from_le_bytes(*word));
        }
    }
    hasher.finish()
}

pub(crate) fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}
