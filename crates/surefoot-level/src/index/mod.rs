//! A tree over movers and placements, in storage that the game owns.

mod build;
mod tables;

use core::fmt;

use surefoot::world::ColliderId;

use crate::objects::Objects;
use tables::Layout;
pub(crate) use tables::Tables;

/// When the tree's boxes have grown to this many times their size, sorting the objects again pays for itself.
const MOST_SPREAD: f32 = 1.5;

/// Lets each step find the movers and placements near it without looking through them all. It pays from a few hundred.
///
/// Keep one from tick to tick, and pass it to [`Level::indexed`](crate::Level::indexed). It is only a cache: it changes
/// no bit of any answer, and has no place in a snapshot.
///
/// ```
/// use surefoot::world::ColliderId;
/// use surefoot_level::{Index, Level, Mover, index_size};
///
/// let crates = [0, 1, 2].map(|id| Mover::cuboid(ColliderId(id), [1.0; 3]).at([id as f32 * 5.0, 0.0, 0.0]));
/// let mut index = Index::new([0; index_size(3)]);
/// let world = Level::default().with_movers(&crates).indexed(&mut index)?;
/// # Ok::<(), surefoot_level::IndexError>(())
/// ```
#[derive(Clone)]
#[doc(alias("BVH", "broad phase"))]
pub struct Index<S> {
    storage: S,
    /// What the storage was last sorted for.
    sorted: Option<Sorted>,
}

#[derive(Clone, Copy)]
struct Sorted {
    objects: usize,
    /// The sum of the sides of the tree's boxes just afterward.
    spread: f32,
}

/// The bytes that an [`Index`] needs for this many movers and placements together: about 72 for each.
pub const fn index_size(objects: usize) -> usize {
    Layout::of(objects).bytes()
}

/// Why a level could not be indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexError {
    /// The index has too little storage.
    #[non_exhaustive]
    TooSmall {
        /// The movers and placements together.
        objects: usize,
    },
    /// Two movers have this collider, or a mover and a placement do.
    SharedCollider(ColliderId),
    /// Two placements have this id.
    SharedId(u32),
}

impl fmt::Display for IndexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooSmall { objects } => write!(
                f,
                "the index is too small for {objects} movers and placements: give it {} bytes",
                index_size(objects)
            ),
            Self::SharedCollider(ColliderId(id)) => {
                write!(f, "a mover shares collider {id} with another or with a placement: give it its own")
            }
            Self::SharedId(id) => write!(f, "two placements have id {id}: give each its own"),
        }
    }
}

impl core::error::Error for IndexError {}

impl<S: AsMut<[u8]>> Index<S> {
    /// An index in `storage`: an array, a slice or a vector of at least [`index_size`] bytes, whatever they hold.
    pub const fn new(storage: S) -> Self {
        Self { storage, sorted: None }
    }

    /// Fits the tree to where the objects now are. They are sorted again if they have changed or wandered far.
    pub(crate) fn update(&mut self, objects: &Objects<'_>) -> Result<Tables<'_>, IndexError> {
        let count = objects.len();
        let storage = self.storage.as_mut();
        let mut tables = Layout::of(count).split(storage).ok_or(IndexError::TooSmall { objects: count })?;
        let mut still_fits = |sorted: &Sorted| {
            sorted.objects == count
                && tables.refit(objects).is_some_and(|spread| spread <= sorted.spread * MOST_SPREAD)
        };
        if !self.sorted.as_ref().is_some_and(&mut still_fits) {
            // If sorting fails, the storage is left half written.
            self.sorted = None;
            tables.sort(objects)?;
            self.sorted = tables.refit(objects).map(|spread| Sorted { objects: count, spread });
        }
        Ok(tables.into_shared())
    }
}

#[cfg(feature = "alloc")]
impl Index<alloc::vec::Vec<u8>> {
    /// An index with its own storage, for up to this many movers and placements together.
    pub fn with_capacity(objects: usize) -> Self {
        Self::new(alloc::vec![0; index_size(objects)])
    }
}

impl<S> fmt::Debug for Index<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = self.sorted.map_or(0, |sorted| sorted.objects);
        f.debug_struct("Index").field("objects", &objects).finish_non_exhaustive()
    }
}
