//! Those nearest to one member of a crowd, and the fences that keep them solid.

use glam::Vec2;

use super::crowd::{Crowd, Member, Slot};
use super::solver::{Limit, Limits};
use crate::intent::{Fence, Fences};
use crate::math::{max, min, sqrt};

pub(super) const MOST: usize = 10;

/// The nearest others to one member of a [`Crowd`].
#[derive(Clone, Copy, Debug)]
pub struct Neighbours<'a> {
    pub(super) crowd: &'a Crowd<'a>,
    pub(super) me: Slot,
    pub(super) picks: [u32; MOST],
    pub(super) count: usize,
}

impl Neighbours<'_> {
    /// The others, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = Member> + '_ {
        self.slots().map(|slot| self.crowd.members[slot.index as usize])
    }

    #[inline]
    fn slots(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.picks.iter().take(self.count).filter_map(|pick| self.crowd.slots.get(*pick as usize))
    }

    /// Those that are neither over the member's head nor under its feet.
    #[inline]
    pub(super) fn abreast(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots().filter(|other| {
            (other.feet < self.me.feet + self.me.height) & (self.me.feet < other.feet + other.height)
        })
    }

    /// The member's share of the gap to each neighbour. If every body keeps within its fences, none enters
    /// another, whatever else they do and in whatever order they move.
    pub fn fences(&self) -> Fences {
        let (me, plane, mut fences) = (&self.me, &self.crowd.plane, Fences::NONE);
        for other in self.slots() {
            // Between the nearest ends of the two capsules' segments.
            let over = |a: &Slot, b: &Slot| {
                max(a.feet + a.radius - (b.feet + max(b.height - b.radius, b.radius)), 0.0)
            };
            let (level, rise) = (me.at - other.at, over(me, other) - over(other, me));
            let distance = sqrt(level.length_squared() + rise * rise);
            if distance > 1e-3 {
                let gap = max(distance - me.radius - other.radius, 0.0) * self.share(other, level / distance);
                fences.push(Fence { normal: (plane.solid(level) + plane.up * rise) / distance, gap });
            }
        }
        fences
    }

    /// Whoever closes faster gets more. The two shares sum to one.
    #[inline]
    fn share(&self, other: &Slot, away: Vec2) -> f32 {
        let (mine, theirs) = (max(-self.me.velocity.dot(away), 0.0), max(other.velocity.dot(away), 0.0));
        (mine + 0.25) / (mine + theirs + 0.5)
    }

    /// The velocity nearest to `velocity` that keeps within the level [`fences`](Self::fences) for `seconds`.
    #[inline]
    pub(super) fn confine(&self, velocity: Vec2, seconds: f32) -> Vec2 {
        let (speed, mut limits) = (velocity.length(), Limits::new());
        for other in self.abreast() {
            let (level, touching) = (self.me.at - other.at, self.me.radius + other.radius);
            // The least share that closing at this speed can get tells which are too far to matter.
            let reach =
                touching + speed * seconds * (2.0 + 4.0 * min(other.velocity.abs().element_sum(), 1e6));
            if level.length_squared() < reach * reach && level.length_squared() > 1e-6 {
                let distance = level.length();
                let gap = max(distance - touching, 0.0) * self.share(other, level / distance);
                limits.push(Limit { normal: level / distance, least: -gap / seconds });
            }
        }
        limits.nearest(velocity, speed + 1e-3)
    }
}
