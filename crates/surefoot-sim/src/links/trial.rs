//! Playing one technique once.

use glam::Vec3;
use surefoot::math::flatten;
use surefoot::traverse::{Crossing, LinkKinds, Progress, Technique, footing};
use surefoot::world::{Floor, Ray, Tags, World};
use surefoot::{Button, Character, Intent, Mode, Profile, Tick, Tuning};
use surefoot_nav::{Mesh, Spot};

/// The seconds that a trial may take, apart from those of climbing and swimming, and in all.
const MOST_FREE_SECONDS: f32 = 8.0;
const MOST_SECONDS: f32 = 45.0;
/// A body that moves less than half its radius in this many seconds is stuck.
const STUCK_TIME: f32 = 0.4;
/// The metres of the longest run-up.
const LONGEST_RUN_UP: f32 = 12.0;
/// A run-up ends at this share of the top speed.
const NEAR_TOP_SPEED: f32 = 0.95;
/// A swimmer that rises or sinks at under this many m/s is at the surface.
const AFLOAT_SPEED: f32 = 0.02;

/// A level, its navmesh and a body to try things with.
pub(super) struct LinkTester<'a> {
    pub(super) mesh: Mesh<'a>,
    pub(super) up: Vec3,
    world: &'a (dyn World + Sync),
    profile: Profile,
    /// The height under which there is no mesh left to land on.
    bottom: f32,
    /// The metres in which it comes up to a run, and to a sprint, from running the other way.
    run_ups: [f32; 2],
}

/// How a body comes to a link's start.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) feet: Vec3,
    pub(super) velocity: Vec3,
    pub(super) rate: u32,
}

pub(super) struct Trial {
    /// How it ended, if it came back to the mesh.
    pub(super) ending: Option<Progress>,
    pub(super) kinds: LinkKinds,
    pub(super) seconds: f32,
    pub(super) drop: f32,
    /// The m/s along the heading at the take-off.
    pub(super) take_off_speed: f32,
    /// The feet in each tick in the air, with the seconds and the moves until then.
    pub(super) flight: Vec<(Vec3, f32, LinkKinds)>,
}

/// The metres of run-up that `intent` needs, measured on a level floor.
fn run_up(profile: &Profile, intent: Intent) -> f32 {
    let mut runner = Character::at(Vec3::ZERO);
    let mut run = || {
        runner.step(profile, &intent, &Floor::default(), Tick::hz(60));
        (runner.position().x, runner.velocity().x)
    };
    let states: Vec<_> = (0..300).map(|_| run()).collect();
    let top = states[states.len() - 1].1;
    let distance = states
        .iter()
        .find(|(_, speed)| *speed >= NEAR_TOP_SPEED * top)
        .map_or(0.0, |(distance, _)| *distance);
    (distance + 2.0 * profile.tuning().body.radius).min(LONGEST_RUN_UP)
}

impl<'a> LinkTester<'a> {
    pub(super) fn new(mesh: Mesh<'a>, world: &'a (dyn World + Sync), profile: Profile) -> Self {
        let up = mesh.up();
        let heights = mesh.polygons().flat_map(|polygon| polygon.corners()).map(|corner| corner.dot(up));
        let bottom = heights.fold(f32::MAX, f32::min) - 2.0 * profile.tuning().body.height;
        let run = Intent::toward(Vec3::X);
        let run_ups = [run, run.holding(Button::Sprint)].map(|intent| run_up(&profile, intent));
        Self { mesh, up, world, profile, bottom, run_ups }
    }

    pub(super) const fn tuning(&self) -> &Tuning {
        self.profile.tuning()
    }

    pub(super) fn run_up_for(&self, pace: f32) -> f32 {
        self.run_ups[usize::from(pace > 1.0)] * pace.min(1.0)
    }

    /// The highest top that every jump and the hands could come to.
    pub(super) fn highest_reach(&self) -> f32 {
        let Tuning { jump, ledge, body, .. } = self.tuning();
        jump.height * (1 + jump.air_jumps) as f32 + ledge.grab_height * body.height
    }

    /// Whether a jump along `heading` could only meet a wall with no opening, no top and no hold.
    pub(super) fn faces_blank_wall(&self, feet: Vec3, heading: Vec3) -> bool {
        let Tuning { body, climb, wall_run, wall_slide, .. } = self.tuning();
        let is_blank = |height: f32| {
            let hit = self.world.ray(&Ray::new(feet + self.up * height, heading, 2.0 * body.radius));
            hit.is_some_and(|hit| {
                let has = |tag: Tags, any_surface: bool| any_surface || hit.surface.tags.contains(tag);
                let is_climbed = climb.enabled && has(Tags::CLIMB, climb.any_surface);
                !(is_climbed
                    || (wall_run.enabled && has(Tags::WALL_RUN, wall_run.any_surface))
                    || wall_slide.enabled)
            })
        };
        // No opening that the body fits could lie between two of these.
        let spacing = 0.5 * body.height;
        let count = (self.highest_reach() / spacing).ceil().min(64.0) as u32;
        (1..=count).all(|nth| is_blank(nth as f32 * spacing))
    }

    /// The point of the mesh that something dropped from `point` would land on.
    pub(super) fn ground_under(&self, point: Vec3) -> Option<Spot> {
        let hit = self.world.ray(&Ray::new(point, -self.up, point.dot(self.up) - self.bottom))?;
        let radius = self.tuning().body.radius;
        self.mesh.nearest(hit.point).filter(|spot| spot.point.distance(hit.point) < radius)
    }

    fn body_at(&self, entry: &Entry, heading: Vec3) -> Character {
        let mut body = Character::at(entry.feet + self.up * 0.25 * self.tuning().body.radius);
        body.set_up(self.up);
        body.settle(&self.profile, self.world);
        // On a mesh that is the bed of water, an agent swims at the surface.
        for _ in 0..300 {
            body.step(&self.profile, &Intent::IDLE, self.world, Tick::hz(30));
            let is_afloat = body.mode() == Mode::Swim && body.velocity().dot(self.up).abs() < AFLOAT_SPEED;
            if is_afloat
                || (body.is_grounded() && body.mode() != Mode::Swim)
                || body.position().dot(self.up) < self.bottom
            {
                break;
            }
        }
        body.set_facing(if entry.velocity == Vec3::ZERO { heading } else { entry.velocity });
        body.set_velocity(entry.velocity);
        body
    }

    /// Plays a link that starts at `from`, and that ends at `to` if that is known.
    pub(super) fn play(&self, from: Vec3, to: Option<Vec3>, technique: Technique, entry: &Entry) -> Trial {
        let tick = Tick::hz(entry.rate);
        let mut body = self.body_at(entry, technique.heading);
        let mut crossing = Crossing::new(from, to, technique);
        let mut trial = Trial {
            ending: None,
            kinds: LinkKinds::NONE,
            seconds: 0.0,
            drop: 0.0,
            take_off_speed: 0.0,
            flight: Vec::new(),
        };
        let start = body.position();
        let mut free_seconds = 0.0;
        let mut last_headway = (start, 0.0);
        while free_seconds < MOST_FREE_SECONDS
            && trial.seconds < MOST_SECONDS
            && body.position().dot(self.up) > self.bottom
        {
            if !crossing.has_taken_off() {
                trial.take_off_speed = body.velocity().dot(technique.heading);
            }
            match crossing.step((&body.feedback(), body.mode()), &self.profile, &self.mesh, tick) {
                Progress::Going(intent) => body.step(&self.profile, &intent, self.world, tick),
                ending => {
                    trial.ending = Some(ending);
                    break;
                }
            };
            let feet = body.position();
            let mode = body.mode();
            trial.seconds += tick.seconds();
            trial.kinds = trial.kinds.and_then(mode);
            trial.drop = trial.drop.max((start - feet).dot(self.up));
            if !matches!(mode, Mode::Climb | Mode::Swim) {
                free_seconds += tick.seconds();
            }
            if matches!(mode, Mode::Jump | Mode::Fall | Mode::WallRun) {
                trial.flight.push((feet, trial.seconds, trial.kinds));
            }
            let is_waiting = matches!(mode, Mode::Hang | Mode::Mantle | Mode::Jump);
            if is_waiting || feet.distance(last_headway.0) > 0.5 * self.tuning().body.radius {
                last_headway = (feet, trial.seconds);
            }
            if trial.seconds - last_headway.1 > STUCK_TIME
                || self.has_walked_on(&body, from, &technique, &trial)
            {
                break;
            }
        }
        trial
    }

    /// Whether it has gone well past its take-off, and is still only walking on the mesh.
    fn has_walked_on(&self, body: &Character, from: Vec3, technique: &Technique, trial: &Trial) -> bool {
        let way = flatten(body.position() - from, self.up).length();
        trial.kinds.is_empty()
            && way > technique.run_up + 4.0 * self.tuning().body.radius
            && footing(&self.mesh, &body.feedback(), false).is_some()
    }
}
