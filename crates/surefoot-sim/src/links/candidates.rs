//! What might be a link: where trials from a start come down, and the ground that they fly over.

use glam::Vec3;
use surefoot::agent::NavMesh;
use surefoot::traverse::{LinkKinds, Progress, Technique, Traversal};
use surefoot_nav::Spot;

use super::starts::Start;
use super::trial::{Entry, LinkTester, Trial};

/// The values of `Technique::pace` for a walk, a run and a sprint.
pub(super) const WALK: f32 = 0.4;
pub(super) const RUN: f32 = 1.0;
pub(super) const SPRINT: f32 = 2.0;
/// The radii before the brink at which a body takes off, unless it needs more room to rise.
pub(super) const SETBACK: f32 = 0.4;
/// The same where there is little room. A mesh mostly ends a radius short of a cliff, so the run-up can go past it.
pub(super) const LATE: f32 = -0.5;
/// The most m/s at which a link is begun. It may be approached from any side, so it is tried from all at this speed.
const ENTRY_SPEED: f32 = 5.0;
/// The metres of a run-up so short that how the body comes to it decides how it takes off.
const CRAMPED: f32 = 0.5;
/// A take-off speed that every body has, for trials that are still to find the real one.
const ANY_SPEED: f32 = -1e3;
/// The radii between the places under a flight that are tried as its end, and by which an end lies inside the mesh.
const TARGET_SPACING: f32 = 2.5;
const INSET: f32 = 1.25;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) start: Start,
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// Until it has been verified, its time and its moves are only a guess.
    pub(super) traversal: Traversal,
}

impl Candidate {
    /// The lower is tried first: the fewest and plainest moves, with room to run, square to the border, and then the
    /// quickest.
    pub(super) fn rank(&self) -> (u32, u32, bool, bool, u32) {
        let Traversal { technique, kinds, seconds, .. } = self.traversal;
        let effort =
            u32::from(technique.pace > RUN) + 2 * technique.air_jumps + 4 * u32::from(technique.dashes);
        let moves = (kinds.bits() & !LinkKinds::DROP.bits()).count_ones();
        (effort, moves, technique.run_up < CRAMPED, !self.start.is_square, seconds.to_bits())
    }
}

impl LinkTester<'_> {
    /// Where a run at `pace` begins, and a technique with no jump that takes off `setback` radii before the brink.
    pub(super) fn run_up(&self, start: &Start, pace: f32, setback: f32) -> Option<(Spot, Technique)> {
        let radius = self.tuning().body.radius;
        let behind = |metres: f32| self.mesh.ray(start.brink, start.brink.point - start.heading * metres);
        let level = |spot: Spot| (start.brink.point - spot.point).dot(start.heading);
        let furthest = behind(self.run_up_for(pace) + setback * radius)?;
        // An agent must have room to come up to the start from any side.
        let room = level(furthest.spot);
        let from =
            if furthest.blocked { behind(room - (0.5 * room).min(radius))?.spot } else { furthest.spot };
        let mut technique = Technique::default();
        technique.heading = start.heading;
        technique.run_up = (level(from) - setback * radius).max(0.0);
        technique.pace = pace;
        technique.entry_speed = ENTRY_SPEED.min(self.tuning().ground.speed) * pace.min(1.0);
        technique.take_off_speed = ANY_SPEED;
        Some((from, technique))
    }

    /// `spot`, moved along the line of flight until it has room on the mesh before it and behind it.
    fn inset(&self, spot: Spot, heading: Vec3) -> Spot {
        let wanted = INSET * self.tuning().body.radius;
        let room = |way: Vec3| {
            self.mesh
                .ray(spot, spot.point + way * 2.0 * wanted)
                .map_or(0.0, |end| end.spot.point.distance(spot.point))
        };
        let (ahead, behind) = (room(heading), room(-heading));
        let margin = wanted.min(0.5 * (ahead + behind));
        let shift = (margin - behind).max(0.0) - (margin - ahead).max(0.0);
        self.mesh.ray(spot, spot.point + heading * shift).map_or(spot, |end| end.spot)
    }
}

struct Collector<'a> {
    tester: &'a LinkTester<'a>,
    start: &'a Start,
    found: Vec<Candidate>,
}

impl Collector<'_> {
    fn suggest(&mut self, from: Spot, to: Spot, traversal: Traversal) {
        let tester = self.tester;
        let to = tester.inset(to, self.start.heading);
        let spacing = TARGET_SPACING * tester.tuning().body.radius;
        let is_alike = |other: &Candidate| {
            other.traversal.technique == traversal.technique && other.to.point.distance(to.point) < spacing
        };
        if !self.found.iter().any(is_alike) && tester.mesh.is_clear(from.point, to.point) != Some(true) {
            self.found.push(Candidate { start: *self.start, from, to, traversal });
        }
    }

    /// The ground under `feet`, or a stepping stone just beside that. A small one's borders are never quite square.
    fn landing_under(&self, feet: Vec3) -> Option<Spot> {
        let Self { tester, start, .. } = *self;
        let body = tester.tuning().body;
        let is_level = |spot: &Spot| (start.brink.point - spot.point).dot(tester.up) < body.height;
        let below = tester.ground_under(feet);
        if !start.is_square || below.as_ref().is_some_and(is_level) {
            return below;
        }
        let aside = tester.up.cross(start.heading) * 2.0 * body.radius;
        let is_stone =
            |spot: &Spot| is_level(spot) && tester.mesh.is_clear(start.brink.point, spot.point) != Some(true);
        [aside, -aside].into_iter().filter_map(|it| tester.ground_under(feet + it)).find(is_stone).or(below)
    }

    /// Tries a run at `pace` with whatever `adjust` adds to it.
    fn try_out(&mut self, (pace, setback): (f32, f32), adjust: impl FnOnce(&mut Technique)) -> Option<Trial> {
        let tester = self.tester;
        let (from, mut technique) = tester.run_up(self.start, pace, setback)?;
        adjust(&mut technique);
        let trial = tester.play(
            from.point,
            None,
            technique,
            &Entry { feet: from.point, velocity: Vec3::ZERO, rate: 30 },
        );
        if let Some(Progress::Strayed(place)) = trial.ending
            && let Some(to) = tester.mesh.nearest(place)
        {
            self.suggest(from, to, Traversal::new(technique, trial.kinds, trial.seconds, trial.drop));
        }
        // A body that brakes in the air can come down on anything that it would have flown over.
        let mut last = from.point;
        for &(feet, seconds, kinds) in &trial.flight {
            let stride = (feet - last).dot(technique.heading);
            if stride > tester.tuning().body.radius
                && let Some(to) = self.landing_under(feet + tester.up * 0.05)
            {
                last = feet;
                let fall = (feet - to.point).dot(tester.up).max(0.0);
                // It is the least that the fall could take, so that no useful link is ruled out by a guess.
                let seconds = seconds + fall / tester.tuning().air.max_fall_speed.max(1.0);
                let drop = (from.point - to.point).dot(tester.up).max(0.0);
                self.suggest(from, to, Traversal::new(technique, kinds, seconds, drop));
            }
        }
        Some(trial)
    }
}

pub(super) fn from_start(tester: &LinkTester<'_>, start: &Start) -> Vec<Candidate> {
    let tuning = tester.tuning();
    let mut collector = Collector { tester, start, found: Vec::new() };
    if start.is_square {
        collector.try_out((RUN, SETBACK), |_| {});
    }
    if tester.faces_blank_wall(start.brink.point, start.heading) {
        return collector.found;
    }
    let height = if tuning.jump.enabled { tuning.jump.height } else { 0.0 };
    let jump = tuning
        .jump
        .enabled
        .then(|| collector.try_out((RUN, SETBACK), |it| it.jump_height = height))
        .flatten();
    // Against a wall, more speed gets no further.
    let is_open = jump.is_none_or(|trial| {
        let beyond = |(feet, ..): &(Vec3, f32, LinkKinds)| (*feet - start.brink.point).dot(start.heading);
        trial.flight.iter().map(beyond).any(|metres| metres > 4.0 * tuning.body.radius)
    });
    let fastest = if tuning.sprint.enabled && is_open { SPRINT } else { RUN };
    let setback = if is_open { LATE } else { SETBACK };
    let air_jumps = if tuning.jump.enabled { tuning.jump.air_jumps.min(3) } else { 0 };
    let mut leap = |air_jumps: u32, dashes: bool| {
        collector.try_out((fastest, setback), |it| {
            it.jump_height = height;
            it.air_jumps = air_jumps;
            it.dashes = dashes;
        });
    };
    if is_open {
        leap(0, false);
    }
    (1..=air_jumps).for_each(|count| leap(count, false));
    if tuning.dash.enabled && tuning.dash.air_charges > 0 && is_open {
        leap(air_jumps, true);
    }
    collector.found
}
