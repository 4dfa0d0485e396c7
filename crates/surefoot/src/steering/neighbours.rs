//! Those nearest to one member of a crowd, and the fences that keep them solid.

use glam::Vec2;

use super::crowd::{Crowd, Member, Slot};
use super::plane::Plane;
use crate::input::Tick;
use crate::intent::{Fence, Fences};
use crate::math::{clamp, max, sqrt, vector};

/// The most neighbours that a member has.
pub(super) const MOST: usize = 10;
/// The m/s that is added to each body's closing speed before a gap is shared out, so that two at rest get half each.
pub(super) const SHARE_BIAS: f32 = 0.25;
/// The least share of a gap that a body gets.
pub(super) const LEAST_SHARE: f32 = 0.25;
/// A neighbour whose direction has an upward part of over this is on top.
const ON_TOP: f32 = 0.7;
/// The metres by which a body may press into one that rides on it.
const RIDER_OVERLAP: f32 = 0.02;

/// The nearest others to one member of a [`Crowd`].
#[derive(Clone, Copy, Debug)]
pub struct Neighbours<'a> {
    pub(super) crowd: &'a Crowd<'a>,
    /// Across the member's own up. Its own slot, and those that it is shown, are in this.
    pub(super) plane: Plane,
    pub(super) me: Slot,
    /// Whether that is not the crowd's plane.
    pub(super) leans: bool,
    pub(super) picks: [u32; MOST],
    pub(super) count: usize,
}

impl Neighbours<'_> {
    /// The most that a member has.
    pub(crate) const MOST: usize = MOST;

    /// The member's own id.
    pub(crate) const fn id(&self) -> u32 {
        self.me.id
    }

    /// The others, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = Member> + '_ {
        self.slots().map(|slot| self.crowd.members[slot.index as usize])
    }

    /// Every other member whose feet are within `reach` level metres of `point` and on its storey, however far that is
    /// from this one. The order depends on the crowd's storage.
    pub fn around(&self, point: impl Into<[f32; 3]>, reach: f32) -> impl Iterator<Item = &Member> + '_ {
        let (crowd, point) = (self.crowd, vector(point));
        let at = crowd.plane.flat(point);
        let level = point.dot(crowd.plane.up);
        let slots = crowd
            .grid
            .cells_near(at, reach)
            .flat_map(|cell| &crowd.slots[crowd.starts[cell] as usize..crowd.starts[cell + 1] as usize]);
        let is_near = move |slot: &&Slot| {
            let apart = slot.at.distance(at);
            // Further off, a slope may make more of a difference in height.
            apart <= reach && (slot.feet - level).abs() < slot.height + apart
        };
        slots
            .filter(is_near)
            .filter(|slot| slot.index != self.me.index && crowd.meet(&self.me, slot))
            .map(|slot| &crowd.members[slot.index as usize])
    }

    /// Those that are neither over the member's head nor under its feet, nearest first.
    pub(crate) fn beside(&self) -> impl Iterator<Item = &Member> + '_ {
        self.abreast().map(|slot| self.member(&slot))
    }

    #[inline]
    pub(super) fn member(&self, slot: &Slot) -> &Member {
        &self.crowd.members[slot.index as usize]
    }

    /// Their indices among the crowd's members.
    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.slots().map(|slot| slot.index as usize)
    }

    #[inline]
    fn slots(&self) -> impl Iterator<Item = Slot> + Clone {
        let picked =
            self.picks.iter().take(self.count).filter_map(|pick| self.crowd.slots.get(*pick as usize));
        picked.map(|slot| {
            if !self.leans {
                return *slot;
            }
            let index = slot.index as usize;
            let member = &self.crowd.members[index];
            Slot::of(&Member { up: self.crowd.up_of(member), ..*member }, index, &self.plane)
        })
    }

    /// Those that are neither over the member's head nor under its feet.
    #[inline]
    pub(super) fn abreast(&self) -> impl Iterator<Item = Slot> + Clone {
        self.slots().filter(|other| self.me.is_abreast_of(other))
    }

    /// The member's share of the gap to each neighbour. If every body keeps within its fences for the same
    /// tick, none enters another, whatever else they do and in whatever order they move.
    pub fn fences(&self, tick: Tick) -> Fences {
        let me = &self.me;
        let plane = &self.plane;
        let mut fences = Fences::NONE;
        for other in self.slots() {
            if other.leans {
                let members = self.crowd.members;
                fences.extend(
                    self.crowd.fence_in_space(&members[me.index as usize], &members[other.index as usize]),
                );
                continue;
            }
            let other = &other;
            // Between the nearest ends of the two capsules' segments.
            let over = |a: &Slot, b: &Slot| {
                max(a.feet + a.radius - (b.feet + max(b.height - b.radius, b.radius)), 0.0)
            };
            let rise = over(me, other) - over(other, me);
            fences.extend(
                self.separating_plane(other, rise, tick.seconds()).map(|(level, upward, gap)| Fence {
                    normal: plane.solid(level) + plane.up * upward,
                    gap,
                }),
            );
        }
        fences
    }

    /// The level and upward parts of the normal of a plane between two bodies, and this one's share of the gap.
    /// Both work out the same plane. `Others::confine` has the level case in lanes, and must agree.
    #[inline]
    fn separating_plane(&self, other: &Slot, rise: f32, seconds: f32) -> Option<(Vec2, f32, f32)> {
        let (me, touching) = (&self.me, self.me.radius + other.radius);
        // Facing where they will come closest, the plane lets two who only brush past each other go on.
        let (level, drift) = (me.at - other.at, (me.velocity - other.velocity) * seconds);
        let closest = level + drift * clamp(-level.dot(drift) / drift.length_squared(), 0.0, 1.0);
        let aim = if closest.length_squared() + rise * rise >= touching * touching { closest } else { level };
        let length = sqrt(aim.length_squared() + rise * rise);
        let (away, upward) = (aim / length, rise / length);
        let share = share_of_gap(-me.velocity.dot(away), other.velocity.dot(away));
        let gap = max(
            level.dot(away) + rise * upward - touching
                + rider_allowance(upward, &self.crowd.members[other.index as usize]),
            0.0,
        );
        (length > 1e-3).then_some((away, upward, gap * share))
    }
}

/// One body's share of a gap, from the speeds at which it and the other close on it. Whoever closes faster gets more,
/// and the two shares sum to one.
#[inline]
pub(super) fn share_of_gap(mine: f32, theirs: f32) -> f32 {
    let (mine, theirs) = (max(mine, 0.0), max(theirs, 0.0));
    clamp((mine + SHARE_BIAS) / (mine + theirs + 2.0 * SHARE_BIAS), LEAST_SHARE, 1.0 - LEAST_SHARE)
}

/// The metres by which a body may press into `other`, which is opposite a normal with this `upward` part. A
/// head is round, so walking out from under a rider must lift it a little. Their [group](crate::group) then does that.
#[inline]
pub(super) fn rider_allowance(upward: f32, other: &Member) -> f32 {
    if upward < -ON_TOP && other.is_rider { RIDER_OVERLAP } else { 0.0 }
}
