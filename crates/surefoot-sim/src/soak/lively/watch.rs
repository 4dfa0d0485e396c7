//! Playing a scenario, and checking every body after every tick.

use std::fmt;

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::motor::Warnings;
use surefoot::world::{Capsule, ColliderId};

use super::solids::{self, depth_in, gap_between, in_frame, passed_through};
use crate::actor::Actor;
use crate::scenario::{Role, Scenario};
use crate::simulation::Simulation;
use crate::soak::FaultKind;
use crate::soak::jitter::{LEAST_SHAKE, SHAKES, Shakes};

/// The deepest that a body may be in anything, in metres.
const MOST_OVERLAP: f32 = 0.03;
/// A body within this many metres of a platform must not shake as seen from that platform either.
const BY_A_PLATFORM: f32 = 0.1;

/// What a body was at fault with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::soak) enum Other {
    Level,
    Platform(usize),
    Character(usize),
}

impl fmt::Display for Other {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("the level"),
            Self::Platform(index) => write!(f, "platform {index}"),
            Self::Character(index) => write!(f, "character {index}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wrong {
    NotFinite,
    PassedThrough,
    /// By this many metres.
    Overlaps(f32),
    Shakes,
}

/// The first thing that went wrong in a scene.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::soak) struct Sighting {
    pub(in crate::soak) tick: u32,
    pub(in crate::soak) position: Vec3,
    character: usize,
    wrong: Wrong,
    other: Other,
}

impl Sighting {
    pub(in crate::soak) const fn kind(&self) -> FaultKind {
        match self.wrong {
            Wrong::NotFinite | Wrong::PassedThrough => FaultKind::Tunnelling,
            Wrong::Overlaps(_) => FaultKind::Penetration,
            Wrong::Shakes => FaultKind::Jitter,
        }
    }

    /// Whether both are the same kind of fault with the same kind of thing.
    pub(in crate::soak) fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind()
            && std::mem::discriminant(&self.other) == std::mem::discriminant(&other.other)
    }
}

impl fmt::Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, character, wrong, other, position: _ } = self;
        write!(f, "in tick {tick}, character {character} ")?;
        match wrong {
            Wrong::NotFinite => f.write_str("has a state that is not finite"),
            Wrong::PassedThrough => write!(f, "passes through {other}"),
            Wrong::Overlaps(depth) => write!(f, "is {depth:.3} m inside {other}"),
            Wrong::Shakes => write!(f, "has shaken for {SHAKES} ticks as seen from {other}"),
        }
    }
}

/// A body at the end of a tick.
#[derive(Clone, Copy)]
struct Seen {
    capsule: Capsule,
    is_crushed: bool,
}

impl Seen {
    fn of(actor: &Actor<'_>) -> Self {
        let body = actor.character().body();
        Self {
            capsule: Capsule::standing(body.position(), body.up(), body.radius(), body.height()),
            is_crushed: actor.report().is_some_and(|report| report.warnings().contains(Warnings::CRUSHED)),
        }
    }
}

/// Everything at the end of a tick.
struct Moment {
    bodies: Vec<Seen>,
    poses: Vec<Pose>,
}

impl Moment {
    fn of(simulation: &Simulation<'_>) -> Self {
        let platforms = simulation.scenario().platforms.iter();
        Self {
            bodies: simulation.actors().iter().map(Seen::of).collect(),
            poses: platforms.map(|platform| platform.motion.pose(simulation.time())).collect(),
        }
    }
}

/// One body's shakes, as seen from the level and from each platform.
#[derive(Clone)]
struct Steadiness {
    in_level: Shakes,
    on_platform: Vec<Shakes>,
}

/// Plays `scenario` to its end or its first fault. `stood` is given each place on the level where a body stood upright.
pub(in crate::soak) fn play(scenario: &Scenario, stood: &mut dyn FnMut(Vec3)) -> Option<Sighting> {
    let mut simulation = Simulation::new(scenario);
    let steady = Steadiness {
        in_level: Shakes::default(),
        on_platform: vec![Shakes::default(); scenario.platforms.len()],
    };
    let mut steadiness = vec![steady.clone(); scenario.roles.len()];
    let mut before = Moment::of(&simulation);
    while simulation.step() {
        let now = Moment::of(&simulation);
        let tick = simulation.tick();
        let change = Change { scenario, before: &before, now: &now };
        for (index, (actor, role)) in simulation.actors().iter().zip(&scenario.roles).enumerate() {
            // A player who waggles the stick shakes for good reason, and a crush is reported as one.
            if role.script.iter().any(|entry| entry.0 + 1 == tick) || now.bodies[index].is_crushed {
                steadiness[index].clone_from(&steady);
            }
            let is_finite = actor.position().is_finite() && actor.character().velocity().is_finite();
            let checked = if is_finite {
                change.check(index, &mut steadiness[index])
            } else {
                Err((Wrong::NotFinite, Other::Level))
            };
            if let Err((wrong, other)) = checked {
                let position = if is_finite { actor.position() } else { before.bodies[index].capsule.anchor };
                return Some(Sighting { tick, position, character: index, wrong, other });
            }
            if stands_on_level(actor, role, scenario) {
                stood(actor.position());
            }
        }
        before = now;
    }
    None
}

fn stands_on_level(actor: &Actor<'_>, role: &Role, scenario: &Scenario) -> bool {
    let body = actor.character().body();
    // The boxes' colliders count up from 0, and another body's head is a fence.
    let is_level =
        |collider: ColliderId| collider != ColliderId::FENCE && collider.0 >= scenario.platforms.len() as u64;
    body.height() >= role.profile.tuning().body.height
        && body.ground().is_some_and(|ground| is_level(ground.surface.collider))
        && depth_in(&*scenario.level, Seen::of(actor).capsule) < super::RESTING
}

/// One tick of a scene.
struct Change<'a> {
    scenario: &'a Scenario,
    before: &'a Moment,
    now: &'a Moment,
}

type Checked = Result<(), (Wrong, Other)>;

impl Change<'_> {
    fn check(&self, index: usize, steadiness: &mut Steadiness) -> Checked {
        // The level is never entered, even in a crush.
        self.check_level(index, &mut steadiness.in_level)?;
        if self.now.bodies[index].is_crushed {
            return Ok(());
        }
        for (platform, shakes) in steadiness.on_platform.iter_mut().enumerate() {
            self.check_platform(index, platform, shakes)?;
        }
        (0..index).try_for_each(|other| self.check_pair(index, other))
    }

    fn check_level(&self, index: usize, shakes: &mut Shakes) -> Checked {
        let level = &*self.scenario.level;
        let before = self.before.bodies[index].capsule;
        let now = self.now.bodies[index].capsule;
        let depth = depth_in(level, now);
        let wrong = if passed_through(level, &before, &now) {
            Wrong::PassedThrough
        } else if depth > MOST_OVERLAP {
            Wrong::Overlaps(depth)
        } else if shakes.add(now.anchor - before.anchor, LEAST_SHAKE) {
            Wrong::Shakes
        } else {
            return Ok(());
        };
        Err((wrong, Other::Level))
    }

    fn check_platform(&self, index: usize, platform: usize, shakes: &mut Shakes) -> Checked {
        let was = self.before.bodies[index];
        let is = self.now.bodies[index];
        let before = in_frame(was.capsule, self.before.poses[platform]);
        let now = in_frame(is.capsule, self.now.poses[platform]);
        // Far from the origin, the body's position and the platform's are each rounded by as much as a shake.
        let rounding = 2.0 * f32::EPSILON * is.capsule.anchor.length();
        let wrong = solids::with_shape(&self.scenario.platforms[platform].shape, |world| {
            // A crusher rightly goes through, and leaves in the tick after the last that reports it.
            if !was.is_crushed && passed_through(world, &before, &now) {
                return Some(Wrong::PassedThrough);
            }
            if !solids::is_within(world, now, BY_A_PLATFORM) {
                *shakes = Shakes::default();
                return None;
            }
            let depth = depth_in(world, now);
            if depth > MOST_OVERLAP {
                return Some(Wrong::Overlaps(depth));
            }
            shakes.add(now.anchor - before.anchor, LEAST_SHAKE + rounding).then_some(Wrong::Shakes)
        });
        wrong.map_or(Ok(()), |wrong| Err((wrong, Other::Platform(platform))))
    }

    fn check_pair(&self, index: usize, other: usize) -> Checked {
        let [was, is] = [self.before, self.now].map(|moment| [moment.bodies[index], moment.bodies[other]]);
        if is[1].is_crushed {
            return Ok(());
        }
        let depth = -gap_between(&is[0].capsule, &is[1].capsule);
        let was_crushed = was[0].is_crushed || was[1].is_crushed;
        let [mine, theirs] = [0, 1].map(|body| [&was[body].capsule, &is[body].capsule]);
        let wrong = if depth > MOST_OVERLAP {
            Wrong::Overlaps(depth)
        } else if !was_crushed && solids::passed_each_other(mine, theirs) {
            Wrong::PassedThrough
        } else {
            return Ok(());
        };
        Err((wrong, Other::Character(other)))
    }
}
