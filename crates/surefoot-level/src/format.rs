//! The bytes of a baked level. Everything is little-endian 32-bit words, with no need of alignment.
//!
//! | Part | Words |
//! |---|---|
//! | Header | magic (2), format, counts of nodes, packets and surfaces, union of tags, triangles, checksum (2), the least and greatest corner of all water (6) |
//! | Node | four children's least x, y, z (12) and greatest x, y, z (12), then their links (4) |
//! | Packet | four triangles' bounds (24), unit normals (12) and first corners (12), then their records (64) |
//! | Record | `a b c a b` for x, y and z, so that corners and their successors each load as lanes; then the surface |
//! | Surface | collider (2), tags, layers |
//! | Materials | their count, then for each: collider (2), tags, grip, speed scale, velocity (3), id |
//!
//! Nodes are in breadth-first order. Unused lanes have inverted bounds. There is a surface for each mesh.
//!
//! Format 1 ends with the surfaces. Format 2 adds the materials, sorted by collider and tags.

use core::fmt;

use surefoot::math::Vec3;
use surefoot::state::{Fields, Hasher};
use surefoot::world::{ColliderId, Material, Region, Surface, Tags};

use crate::label::Label;

pub(crate) const MAGIC: [u8; 8] = *b"SFLEVEL\0";
/// A level with no materials is written in this format, which every release reads.
pub(crate) const PLAIN_FORMAT: u32 = 1;
pub(crate) const LATEST_FORMAT: u32 = 2;
pub(crate) const HEADER: usize = 64;
pub(crate) const CHECKSUM_AT: usize = 32;

pub(crate) type Node = [u8; 112];
pub(crate) type Packet = [u8; 448];
pub(crate) type Record = [u8; 64];
type MaterialEntry = [u8; 36];

/// Set in a link to a packet.
pub(crate) const LEAF: u32 = 1 << 31;
pub(crate) const NO_LINK: u32 = u32::MAX;
/// Set in the surface of a triangle that is solid only from the side that its normal faces.
pub(crate) const ONE_SIDED: u32 = 1 << 31;
pub(crate) const NO_TRIANGLE: u32 = u32::MAX;
/// The most nodes from the root to a packet, which bounds the stack of a walk.
pub(crate) const MAX_DEPTH: usize = 20;

#[inline(always)]
pub(crate) fn word<const N: usize>(bytes: &[u8; N], at: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks::<4>().0[at])
}

#[inline(always)]
pub(crate) fn link(node: &Node, lane: usize) -> u32 {
    word(node, 24 + lane)
}

#[inline(always)]
pub(crate) fn record(packet: &Packet, lane: usize) -> &Record {
    &packet.as_chunks::<64>().0[3 + lane]
}

#[inline(always)]
pub(crate) fn is_one_sided(record: &Record) -> bool {
    word(record, 15) & ONE_SIDED != 0
}

#[inline(always)]
pub(crate) fn mesh_index(record: &Record) -> u32 {
    word(record, 15) & !ONE_SIDED
}

/// The collider and tags that begin a surface or a material.
#[inline(always)]
fn surface_in<const N: usize>(entry: &[u8; N]) -> Surface {
    let collider = ColliderId(u64::from(word(entry, 0)) | u64::from(word(entry, 1)) << 32);
    Surface::new(collider, Tags::from_bits(word(entry, 2)))
}

/// Why bytes are not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin as a baked level does.
    NotALevel,
    /// They are in this format, which a later release wrote.
    UnknownFormat(u32),
    /// There are fewer or more than the header says.
    WrongLength,
    /// The checksum or the tree is wrong.
    Damaged,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotALevel => f.write_str("this is not a baked Surefoot level"),
            Self::UnknownFormat(format) => {
                write!(
                    f,
                    "the baked level has format {format}, but this release reads formats 1 to {LATEST_FORMAT}"
                )
            }
            Self::WrongLength => {
                f.write_str("the baked level is cut short or has bytes added: bake it again")
            }
            Self::Damaged => f.write_str("the baked level is damaged: bake it again"),
        }
    }
}

impl core::error::Error for FormatError {}

/// The parts of a baked level.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parts<'a> {
    pub(crate) nodes: &'a [Node],
    pub(crate) packets: &'a [Packet],
    surfaces: &'a [[u8; 16]],
    materials: &'a [MaterialEntry],
    /// A placement's colliders, which stand in for those that were baked.
    label: Option<Label>,
    pub(crate) tags: Tags,
    pub(crate) triangles: u32,
    pub(crate) checksum: u64,
    /// The least corner of the box round all water, and the greatest.
    pub(crate) water: [Vec3; 2],
}

impl<'a> Parts<'a> {
    /// Splits `bytes` by their header, without reading the rest.
    #[inline]
    pub(crate) fn split(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(FormatError::NotALevel);
        }
        let (header, mut rest) = bytes.split_first_chunk::<HEADER>().ok_or(FormatError::WrongLength)?;
        let format = word(header, 2);
        if !(PLAIN_FORMAT..=LATEST_FORMAT).contains(&format) {
            return Err(FormatError::UnknownFormat(format));
        }
        let parts = Self {
            nodes: take(&mut rest, word(header, 3))?,
            packets: take(&mut rest, word(header, 4))?,
            surfaces: take(&mut rest, word(header, 5))?,
            materials: if format == PLAIN_FORMAT { &[] } else { take_counted(&mut rest)? },
            label: None,
            tags: Tags::from_bits(word(header, 6)),
            triangles: word(header, 7),
            water: [10, 13].map(|at| [0, 1, 2].map(|axis| f32::from_bits(word(header, at + axis))).into()),
            checksum: u64::from(word(header, 8)) | u64::from(word(header, 9)) << 32,
        };
        if rest.is_empty() { Ok(parts) } else { Err(FormatError::WrongLength) }
    }

    pub(crate) fn checked(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let parts = Self::split(bytes)?;
        let intact = parts.checksum == checksum(bytes);
        let is_sorted = parts.materials.is_sorted_by_key(surface_in);
        if intact && is_sorted && parts.is_tree() { Ok(parts) } else { Err(FormatError::Damaged) }
    }

    /// Whether links count up in order, so that every walk is finite, shallow and in bounds.
    fn is_tree(&self) -> bool {
        let (mut nodes, mut depth, mut row_end) = (1, 1, 1);
        for (index, node) in self.nodes.iter().enumerate() {
            if index == row_end {
                (depth, row_end) = (depth + 1, nodes);
            }
            for link in (0..4).map(|lane| link(node, lane)).filter(|link| *link != NO_LINK) {
                let sound = if link & LEAF == 0 {
                    link as usize == nodes
                } else {
                    ((link & !LEAF) as usize) < self.packets.len()
                };
                nodes += usize::from(link & LEAF == 0);
                if !sound || index >= row_end || depth > MAX_DEPTH {
                    return false;
                }
            }
        }
        nodes == self.nodes.len().max(1)
    }

    /// The same triangles with a placement's colliders.
    pub(crate) const fn labelled(self, label: Label) -> Self {
        Self { label: Some(label), ..self }
    }

    /// The box round the triangles, if there are any.
    pub(crate) fn bounds(&self) -> Option<Region> {
        let root = self.nodes.first()?;
        let corner = |at: usize| Vec3::from([0, 4, 8].map(|row| f32::from_bits(word(root, at + row))));
        Some(Region::between((0..4).map(corner).reduce(Vec3::min)?, (12..16).map(corner).reduce(Vec3::max)?))
    }

    /// The surface of a mesh as it was baked, and its layers.
    #[inline]
    pub(crate) fn mesh(&self, index: u32) -> Option<(Surface, u32)> {
        let entry = self.surfaces.get(index as usize)?;
        Some((surface_in(entry), word(entry, 3)))
    }

    /// The same as queries see it.
    #[inline]
    pub(crate) fn labelled_mesh(&self, index: u32) -> Option<(Surface, u32)> {
        let (mut surface, layers) = self.mesh(index)?;
        if let Some(label) = self.label {
            surface.collider = label.collider(index, surface.tags);
        }
        Some((surface, layers))
    }

    /// The surface of a triangle, and its layers.
    #[inline]
    pub(crate) fn surface(&self, record: &Record) -> Option<(Surface, u32)> {
        self.labelled_mesh(mesh_index(record))
    }

    #[inline]
    pub(crate) const fn has_materials(&self) -> bool {
        !self.materials.is_empty()
    }

    /// The material of a surface as it was baked.
    #[inline]
    pub(crate) fn material(&self, surface: Surface) -> Material {
        if self.has_materials() { self.find_material(surface) } else { Material::PLAIN }
    }

    #[inline(never)]
    fn find_material(&self, surface: Surface) -> Material {
        let Ok(index) = self.materials.binary_search_by_key(&surface, surface_in) else {
            return Material::PLAIN;
        };
        let entry = &self.materials[index];
        let number = |at: usize| f32::from_bits(word(entry, at));
        Material::PLAIN
            .with_grip(number(3))
            .with_speed_scale(number(4))
            .with_velocity([5, 6, 7].map(number))
            .with_id(word(entry, 8))
    }
}

/// Takes `count` entries from the front of `bytes`.
#[inline]
fn take<'a, const N: usize>(bytes: &mut &'a [u8], count: u32) -> Result<&'a [[u8; N]], FormatError> {
    let length = usize::try_from(count).ok().and_then(|count| count.checked_mul(N));
    let taken = length.and_then(|length| bytes.split_off(..length)).ok_or(FormatError::WrongLength)?;
    Ok(taken.as_chunks().0)
}

/// Takes a count, and then that many entries.
fn take_counted<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<&'a [[u8; N]], FormatError> {
    let (count, rest) = bytes.split_first_chunk::<4>().ok_or(FormatError::WrongLength)?;
    *bytes = rest;
    take(bytes, u32::from_le_bytes(*count))
}

/// Of everything but the checksum itself.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = Hasher::new();
    for word in
        bytes[..CHECKSUM_AT].as_chunks::<4>().0.iter().chain(bytes[CHECKSUM_AT + 8..].as_chunks::<4>().0)
    {
        hasher.word("", &mut u32::from_le_bytes(*word));
    }
    hasher.finish()
}
