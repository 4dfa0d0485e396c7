//! Choosing the first of several hits, whatever order they come in.

use surefoot::math::Vec3;
use surefoot::world::Hit;

/// The best hit so far. The lowest rank wins, and equal ranks are settled by what was hit.
///
/// A rank is a hit's distance, raised a little for an edge so that a face wins a near tie. It must follow from
/// the query and the thing hit alone.
///
/// A search may skip whatever has a lower bound over [`rank`](Self::rank). Rounding can put such a bound just
/// past the hit that it stands for, so the search must raise each rank that it offers to every bound that it
/// might have skipped it by. Then what is skipped would have lost anyway, to the bit.
pub(crate) struct FirstHit {
    rank: f32,
    hit: Option<Hit>,
}

impl FirstHit {
    /// Takes no hit that ranks after `rank`.
    #[inline]
    pub(crate) const fn up_to(rank: f32) -> Self {
        Self { rank, hit: None }
    }

    /// The greatest rank that can still win.
    #[inline]
    pub(crate) const fn rank(&self) -> f32 {
        self.rank
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn offer(&mut self, rank: f32, hit: Hit) {
        self.offer_with(rank, || hit);
    }

    /// The same for a hit that is made only where it is kept, which spares a copy.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn offer_with(&mut self, rank: f32, hit: impl Fn() -> Hit) {
        if rank < self.rank {
            self.rank = rank;
            self.hit = Some(hit());
        } else if rank == self.rank {
            self.break_tie(hit());
        }
    }

    #[cold]
    fn break_tie(&mut self, hit: Hit) {
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        let rest = |hit: &Hit| (hit.surface, bits(hit.normal), bits(hit.point), bits(hit.face_normal));
        let beats = |best: Hit| {
            hit.distance.total_cmp(&best.distance).then_with(|| rest(&hit).cmp(&rest(&best))).is_lt()
        };
        if self.hit.is_none_or(beats) {
            self.hit = Some(hit);
        }
    }

    #[inline]
    pub(crate) const fn hit(&self) -> Option<Hit> {
        self.hit
    }
}
