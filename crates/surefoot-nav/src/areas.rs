//! What each kind of ground costs at present.

use surefoot::math::clamp;
use surefoot::state::{Fields, Hasher};

/// The cost of a closed area, which no ceiling admits.
const CLOSED: f32 = f32::INFINITY;
/// A ceiling on cost that admits every open area.
pub(crate) const ANY_OPEN: f32 = f32::MAX;

/// A cost for each of the 256 areas, or that it is closed. At first all are open and cost 1.
///
/// It is a plain value, so a snapshot is an assignment. [`Mesh::with_areas`](crate::Mesh::with_areas) applies it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("QueryFilter", "NavMeshQueryFilter"))]
pub struct Areas {
    costs: [f32; 256],
    closed: [bool; 256],
    /// The exclusive or of each area's hash, so that it depends on the values and not on how they came about.
    stamp: u64,
}

impl Areas {
    /// The greatest cost.
    pub const MAX_COST: f32 = 1000.0;

    /// Every area open, at a cost of 1.
    pub const fn new() -> Self {
        Self { costs: [1.0; 256], closed: [false; 256], stamp: 0 }
    }

    /// Makes a metre in `area` count as `cost` metres. It is held between 1 and [`MAX_COST`](Self::MAX_COST).
    pub fn set_cost(&mut self, area: u8, cost: f32) -> &mut Self {
        self.stamp ^= self.hash(area);
        self.costs[usize::from(area)] = clamp(cost, 1.0, Self::MAX_COST);
        self.stamp ^= self.hash(area);
        self
    }

    /// Closes `area` or opens it again, at the cost that it had. A closed area is no part of the mesh.
    pub fn set_closed(&mut self, area: u8, closed: bool) -> &mut Self {
        self.stamp ^= self.hash(area);
        self.closed[usize::from(area)] = closed;
        self.stamp ^= self.hash(area);
        self
    }

    /// The cost of `area` while it is open.
    pub const fn cost(&self, area: u8) -> f32 {
        self.costs[area as usize]
    }

    /// Whether `area` is closed.
    pub const fn is_closed(&self, area: u8) -> bool {
        self.closed[area as usize]
    }

    /// The cost of a metre, which is infinite in a closed area.
    #[inline]
    pub(crate) const fn rate(&self, area: u8) -> f32 {
        if self.is_closed(area) { CLOSED } else { self.cost(area) }
    }

    pub(crate) const fn stamp(&self) -> u64 {
        self.stamp
    }

    fn hash(&self, area: u8) -> u64 {
        let hash_at = |rate: f32| {
            let mut hasher = Hasher::new();
            hasher.word("", &mut u32::from(area));
            hasher.word("", &mut rate.to_bits());
            hasher.finish()
        };
        hash_at(self.rate(area)) ^ hash_at(1.0)
    }
}

impl Default for Areas {
    fn default() -> Self {
        Self::new()
    }
}
