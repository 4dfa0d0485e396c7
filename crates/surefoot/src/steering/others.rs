//! A member's neighbours four at a time, and the velocities that each rules out.

use glam::Vec2;

use super::crowd::Slot;
use super::lanes::{Lanes, Vectors};
use super::neighbours::{LEAST_SHARE, MOST, Neighbours, SHARE_BIAS};
use super::solver::Limits;
use crate::math::{clamp, max};

/// The widths of a body between two lanes of traffic that go the same way. One that comes on just fits between.
const LANE_SPACING: f32 = 2.56;

/// With its tenth neighbour this many widths away, the density round a member is 0. At one less it is 1.
const SPARSE: f32 = 4.75;

/// One over the seconds that a member looks ahead, for each kind of neighbour.
#[derive(Clone, Copy)]
pub(super) struct InverseHorizons {
    pub(super) yielding: f32,
    pub(super) firm: f32,
    pub(super) overlapped: f32,
}

/// Four neighbours as a member sees them. An unused lane holds one that is far away and still.
#[derive(Clone, Copy)]
pub(super) struct Four {
    way: Vectors,
    velocity: Vectors,
    /// The distance at which the two touch.
    width: Lanes,
    /// The member's share of the work of getting clear.
    share: Lanes,
}

/// The neighbours that are abreast of a member, nearest first.
pub(super) struct Others {
    /// A structure of arrays, with a column for each neighbour. The rows are the x and y of the way to it, the x and y
    /// of its velocity, its radius, and the member's share.
    rows: [[f32; 12]; 6],
    radius: f32,
    count: usize,
    /// Whether any does not yield.
    pub(super) some_stand: bool,
}

impl Others {
    /// Each of two who yield does half of the work.
    #[inline(always)]
    pub(super) fn of(near: &Neighbours<'_>) -> Self {
        Self::sharing(near, |other| [1.0, 0.5][usize::from(other.yields)])
    }

    /// `share_with` gives the member's share of the work of avoiding another. Those with none are left out.
    #[inline(always)]
    pub(super) fn sharing(near: &Neighbours<'_>, share_with: impl Fn(&Slot) -> f32) -> Self {
        let mut rows = [1e8, 1e8, 0.0, 0.0, 1.0, 1.0].map(|unused| [unused; 12]);
        let me = &near.me;
        let (mut count, mut all_yield) = (0, true);
        for other in near.abreast() {
            let share = share_with(&other);
            if share == 0.0 {
                continue;
            }
            let way = other.at - me.at;
            let at = count.min(MOST);
            let parts = [way.x, way.y, other.velocity.x, other.velocity.y, other.radius, share];
            (0..6).for_each(|row| rows[row][at] = parts[row]);
            if way == Vec2::ZERO {
                // The nudge parts two who are in the same place.
                rows[0][at] = if me.id < other.id { 1e-6 } else { -1e-6 };
            }
            count += 1;
            all_yield &= other.yields;
        }
        Self { rows, radius: me.radius, count, some_stand: !all_yield }
    }

    #[inline(always)]
    fn four(&self, index: usize) -> Four {
        let row = |row: usize| Lanes(self.rows[row].as_chunks().0[index]);
        let (way, velocity) = (Vectors { x: row(0), y: row(1) }, Vectors { x: row(2), y: row(3) });
        Four { way, velocity, width: row(4) + self.radius, share: row(5) }
    }

    #[inline(always)]
    fn fours(&self) -> impl Iterator<Item = Four> {
        (0..self.count.div_ceil(4).min(3)).map(|index| self.four(index))
    }

    /// The nearest to `next` that keeps a member now at `velocity` within its level [`Neighbours::fences`] for `seconds`.
    #[inline(always)]
    pub(super) fn confine(&self, velocity: Vec2, next: Vec2, seconds: f32) -> Vec2 {
        let mut limits = Limits::new();
        let speed = next.length();
        for (index, Four { way, velocity: theirs, width, .. }) in self.fours().enumerate() {
            let drift = (theirs - Vectors::from(velocity)) * seconds.into();
            // Further than this, even the smallest share of the gap is more than the tick's move.
            let reach = width + drift.x.abs() + drift.y.abs() + (1.0 / LEAST_SHARE) * speed * seconds;
            if (reach * reach - way.dot(way)).max(0.0).sum() == 0.0 {
                continue;
            }
            let closest = way - drift * -(-way.dot(drift) / drift.dot(drift)).max(0.0).min(1.0);
            let touches = closest.dot(closest).lt(width * width);
            let aim = Vectors { x: touches.pick(way.x, closest.x), y: touches.pick(way.y, closest.y) };
            let away = aim * (Lanes::from(-1.0) / aim.dot(aim).sqrt().max(1e-3));
            let (mine, theirs) = ((-away.dot(velocity)).max(0.0), theirs.dot(away).max(0.0));
            // This is `share_of_gap`, four at a time.
            let share = (mine + SHARE_BIAS) / (mine + theirs + 2.0 * SHARE_BIAS);
            let share = share.max(LEAST_SHARE).min(1.0 - LEAST_SHARE);
            limits.push_four(
                away,
                (way.dot(away) + width).min(0.0) * share * (1.0 / seconds),
                self.count - 4 * index,
            );
        }
        limits.nearest(next, speed + 1e-3)
    }

    /// How densely they stand, from 0 to 1, and the metres to the farthest, if the member has all the neighbours that it
    /// can. For a member with only `distance` to go, those beyond that do not count.
    #[inline(always)]
    pub(super) fn density(&self, distance: f32) -> Option<(f32, f32)> {
        let (last, lane) = (self.four((MOST - 1) / 4), (MOST - 1) % 4);
        let sight = (self.count == MOST).then(|| max(last.way.lane(lane).length(), 1e-3))?;
        let dense = clamp(SPARSE - sight / last.width.0[lane], 0.0, 1.0);
        Some((dense * clamp(distance / sight - 1.0, 0.0, 1.0), sight))
    }

    /// Lane formation, as of traffic. The tangent of a turn to the left of `preferred`: into the lanes of those who go
    /// the same way, and between the lanes of those who come on.
    #[inline(always)]
    pub(super) fn turn_into_lane(&self, preferred: Vec2, speed: f32) -> f32 {
        let left = preferred.perp() / (LANE_SPACING * speed);
        let mut pull = Lanes::from(0.0);
        // Even a creep shows which way a neighbour is going.
        let sharp = preferred * (16.0 / (speed * speed));
        for four in self.fours() {
            let aside = (four.way.dot(left) / four.width.max(1e-3)).fraction();
            let alike = four.velocity.dot(sharp).max(-1.0).min(1.0);
            // A wave of one period for each lane, which peaks at a quarter.
            pull = pull + alike * aside * (aside.abs() * -4.0 + 2.0);
        }
        clamp(pull.sum(), -0.9, 0.9)
    }

    /// Whether a member at `velocity` would meet none within `seconds`, if they went on as they are.
    #[inline(always)]
    pub(super) fn is_clear_at(&self, velocity: Vec2, seconds: f32, margin: f32) -> bool {
        let mut depth = Lanes::from(0.0);
        for Four { way, velocity: theirs, width, .. } in self.fours() {
            let (closing, reach) = (Vectors::from(velocity) - theirs, width * margin);
            let closest = way - closing * (way.dot(closing) / closing.dot(closing)).max(0.0).min(seconds);
            depth = depth.max(reach * reach - closest.dot(closest));
        }
        depth.sum() == 0.0
    }

    /// Adds ORCA's half-plane for each neighbour: the velocities that keep `me` off it within the horizon, if it does
    /// its part. Bodies seem wider by the factor `margin`.
    #[inline(always)]
    pub(super) fn add_orca_limits(
        &self,
        me: &Slot,
        horizons: InverseHorizons,
        margin: f32,
        limits: &mut Limits,
    ) {
        let InverseHorizons { yielding, firm, overlapped } = horizons;
        for (index, Four { way, velocity, width, share }) in self.fours().enumerate() {
            let closing = Vectors::from(me.velocity) - velocity;
            let reach = width * margin;
            let squared = way.dot(way);
            let room = squared - reach * reach;
            // The velocity obstacle is a cone with a round tip. For two who overlap, the tip is all there is.
            let is_inside = room.lt(1e-12);
            let rate = is_inside.pick(overlapped, share.lt(1.0).pick(yielding, firm));
            let from_tip = closing - way * rate;
            let (along, tip_squared) = (from_tip.dot(way), from_tip.dot(from_tip));
            let at_tip = is_inside | (along.lt(0.0) & (along * along).gt(reach * reach * tip_squared));
            let root = at_tip.pick(tip_squared, room).sqrt();
            let flank = way.perp() * way.perp().dot(from_tip).gt(0.0).pick(root, -root) - way * reach;
            let outward =
                Vectors { x: at_tip.pick(from_tip.x, flank.x), y: at_tip.pick(from_tip.y, flank.y) };
            let normal = outward * (Lanes::from(1.0) / at_tip.pick(root, squared).max(1e-12));
            let lack = at_tip.pick(reach * rate - root, -closing.dot(normal));
            // Only the work of getting clear is shared. Room to spare is free for either to use.
            limits.push_four(
                normal,
                normal.dot(me.velocity) + lack.min(lack * share),
                self.count - 4 * index,
            );
        }
    }
}
