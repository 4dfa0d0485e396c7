//! Up, forward and down: climbing a step with the distance that the stride has left.

use glam::Vec3;

use super::probe::Blocked;
use super::{Ground, Motor};
use crate::math::{flatten, level_unit, max, min, unit};

pub(super) enum Attempt {
    /// The body is further on, having spent this share of its distance.
    Climbed {
        spent: f32,
        settled: bool,
    },
    /// It is a step, but this is in the way above it.
    Stopped(Blocked),
    Refused,
}

/// Where an attempt would put the body, measured from where it is.
struct Footing {
    displacement: Vec3,
    spent: f32,
    landing: Option<Blocked>,
}

impl Motor<'_> {
    /// Whether the point touched is within a step of the ground. Measured at the feet instead, the round
    /// bottom would climb twice the limit.
    pub(super) fn is_step(&self, ground: &Ground, hit: &Blocked) -> bool {
        let (up, limit) = (self.body.up, self.shape.step_height + self.shape.margin);
        if ground.height_of(hit.point, up) <= limit {
            return true;
        }
        // A downhill may have levelled out before the step, so its plane would overstate the height.
        ground.climb(hit.point, up) < -self.shape.margin && hit.point.dot(up) - ground.rise <= limit && {
            let before = hit.point + level_unit(hit.normal, up).unwrap_or_default() * self.shape.skin;
            self.ray(before, -up, limit).is_some_and(|foot| self.is_walkable(foot.normal) && hit.is_edge())
        }
    }

    /// Whether a walk would simply step up `hit`, once it has come `ahead` along the ground's plane and touches it.
    pub(crate) fn would_step_up(&mut self, ahead: Vec3, hit: &Blocked) -> bool {
        let (Some(ground), Some(away)) = (self.body.ground, level_unit(hit.normal, self.body.up)) else {
            return false;
        };
        let here = self.body.place;
        self.body.place = here.moved(ahead);
        let hit = hit.after(ahead);
        let is_low = self.is_step(&ground, &hit) && self.top_of(&ground, &hit, away).is_some();
        self.body.place = here;
        is_low
    }

    /// `unspent` is what walls have left of `wish`.
    pub(super) fn step_up(&mut self, hit: &Blocked, wish: Vec3, unspent: Vec3) -> Attempt {
        let up = self.body.up;
        let (Some(old), Some(away)) = (self.body.ground, level_unit(hit.normal, up)) else {
            return Attempt::Refused;
        };
        if hit.normal.dot(up) < -0.05 || !self.is_step(&old, hit) {
            return Attempt::Refused;
        }
        let Some(top) = self.top_of(&old, hit, away) else { return Attempt::Refused };
        // Rising no more than the step needs gets the body under a low lintel.
        let lift = self.headroom(max(top.point.dot(up), 0.0) + self.shape.margin);

        let mut footing = self.try_footing(lift, unspent);
        // The thin sweep cannot see a step that the body has entered by less than its margin. So a slow
        // body starts with just enough to catch hold.
        let short = 2.0 * self.shape.margin + unspent.dot(away);
        let missed = |footing: &Footing| footing.displacement.dot(up) < 0.25 * self.shape.margin;
        if short > 0.0 && footing.as_ref().is_ok_and(missed) {
            // Against the wish, the next stride would undo that, and the body would shake.
            if wish.dot(away) > 0.0 {
                return Attempt::Refused;
            }
            footing = self.try_footing(lift, unspent - away * short);
        }
        let Footing { displacement, spent, landing } = match footing {
            Ok(footing) => footing,
            Err(beyond) => return Attempt::Stopped(beyond),
        };
        // A long stride may end against the step after this one, which then has to be measured from this one.
        let onto = landing.filter(|landing| self.ground_of(landing).is_some());
        let beyond = onto.is_some_and(|landing| !self.is_step(&old, &landing));
        let onto = if beyond { Some(top) } else { onto };
        let new = onto.and_then(|onto| Some((self.ground_of(&onto.after(displacement))?, onto)));

        self.travel(displacement);
        self.outcome.step_rise += displacement.dot(up);
        // Part-way up a bevel there is no new ground, and the step is still measured from the old.
        if let Some(((new, landing), old)) = new.zip(self.body.ground) {
            self.step_onto(&old, new, landing.point - displacement);
        }
        Attempt::Climbed { spent, settled: landing.is_some() && !beyond }
    }

    /// The walkable top of what was hit, if it has one within a step.
    fn top_of(&self, ground: &Ground, hit: &Blocked, away: Vec3) -> Option<Blocked> {
        let up = self.body.up;
        if self.is_walkable(hit.face) {
            return Some(*hit);
        }
        // A riser or a bevel: look just past where it would reach the step height.
        let spare = max(self.shape.step_height - ground.height_of(hit.point, up), 0.0) + self.shape.margin;
        let run = spare * max(hit.normal.dot(up), 0.0) / max(hit.normal.dot(away), 0.1);
        let reach = run + 0.5 * flatten(hit.point, up).length();
        let lift = self.headroom(hit.point.dot(up) + spare);
        let (top, _) = self.foothold(self.body.place.moved(up * lift), -away * reach, lift)?;
        let top = top.after(-up * lift);
        let above = top.point.dot(up) > hit.point.dot(up) - self.shape.skin;
        (above && self.is_step(ground, &top)).then_some(top)
    }

    /// As much of `lift` as a ceiling leaves.
    pub(super) fn headroom(&self, lift: f32) -> f32 {
        self.cast(self.body.place, self.body.up, lift).map_or(lift, |ceiling| max(ceiling.distance, 0.0))
    }

    /// Up by `lift`, along `forward` and down again. A try that gains nothing gives what stopped it.
    fn try_footing(&self, lift: f32, forward: Vec3) -> Result<Footing, Blocked> {
        let (up, length) = (self.body.up, forward.length());
        let direction = unit(forward).unwrap_or_default();
        let distance = match self.cast(self.body.place.moved(up * lift), direction, length) {
            Some(hit) if hit.distance < min(0.5 * length, 0.5 * self.shape.margin) => {
                return Err(hit.after(-up * lift));
            }
            Some(hit) => hit.distance,
            None => length,
        };
        let raised = up * lift + direction * distance;
        let landing = self.cast(self.body.place.moved(raised), -up, lift + self.shape.skin);
        let drop = landing.map_or(lift, |landing| max(landing.distance, 0.0));
        Ok(Footing {
            displacement: raised - up * drop,
            spent: distance / max(length, 1e-12),
            landing: landing.map(|landing| landing.after(-raised)),
        })
    }
}
