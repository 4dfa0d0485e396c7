//! The wall run, rebuilt from the public API alone, must move as the built-in one does.

use glam::Vec3;
use surefoot::input::Stopwatch;
use surefoot::math::{Glide, damp, flatten, launch_speed, unit};
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, JumpKind, Leap, Move, Priority, Reason};
use surefoot::world::Tags;
use surefoot::{Button, Character, Intent, Mode, Tuning, impl_state};
use surefoot_tests::{RATES, Scene, Stage, assert_near, heading};

#[derive(Clone, Copy, Default)]
struct Runner {
    normal: Vec3,
    speed: f32,
    time: Stopwatch,
    /// The normal of the wall that needs a landing or another wall first.
    spent: Vec3,
    endings: u32,
}
impl_state!(Runner { normal, speed, time, spent, endings });

/// The normal and the gap that most of three probes agree on.
fn wall(cx: &Context<'_>, toward: Vec3) -> Option<(Vec3, f32)> {
    let (tuning, up) = (cx.tuning(), cx.body().up());
    let (mut gaps, mut sum) = (Vec::new(), Vec3::ZERO);
    for (height, lead) in [(0.3, -1.0), (0.55, 0.0), (0.8, 1.0)] {
        let from = up * (height * cx.body().height()) + up.cross(toward) * (lead * tuning.body.radius);
        let hit = cx.ray(from, toward, tuning.body.radius + tuning.wall_run.reach);
        if let Some(hit) = hit.filter(|hit| hit.surface.tags.contains(Tags::WALL_RUN)) {
            gaps.push(-hit.distance * toward.dot(hit.face_normal) - tuning.body.radius);
            sum += hit.face_normal;
        }
    }
    gaps.sort_by(f32::total_cmp);
    Some((unit(sum)?, gaps[gaps.len().checked_sub(2)?]))
}

impl Move for Runner {
    type Tuning = ();

    fn priority(&self) -> Priority {
        Priority::BeforeWallRun
    }

    fn update(&mut self, (): &(), cx: &Context<'_>) {
        if cx.body().ground().is_some() {
            self.spent = Vec3::ZERO;
        }
    }

    fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
        let (tuning, up, velocity) = (cx.tuning().wall_run, cx.body().up(), cx.body().own_velocity());
        let Some(right) = unit(velocity.cross(up)).filter(|_| cx.body().ground().is_none()) else {
            return false;
        };
        let usable = [right, -right].into_iter().filter_map(|side| wall(cx, side)).find(|(normal, _)| {
            let speed = velocity.dot(up.cross(*normal));
            let forward = cx.stick().dot(up.cross(*normal)) * speed.signum() > 0.3;
            speed.abs() >= tuning.min_speed && forward && normal.dot(self.spent) < 0.5
        });
        let Some((normal, _)) = usable else { return false };
        cx.set_velocity(flatten(velocity, up) + up * velocity.dot(up).clamp(0.0, tuning.entry_rise));
        *self = Self { normal, speed: velocity.dot(up.cross(normal)), time: Stopwatch::default(), ..*self };
        true
    }

    fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (cx.tuning().wall_run, cx.body().up(), cx.tick().seconds());
        if cx.body().ground().is_some() || self.time.has_run(tuning.max_time, cx.tick()) {
            return Err(Reason::TimedOut);
        }
        self.time.advance(cx.tick());
        let (normal, gap) = wall(cx, -self.normal).ok_or(Reason::SurfaceEnded)?;
        (self.normal, self.spent) = (normal, normal);
        if cx.stick().dot(normal) > 0.6 {
            cx.set_velocity(flatten(cx.body().own_velocity(), normal) + normal * tuning.kick_speed);
            return Err(Reason::LetGo);
        }
        let (along, gravity, rising) =
            (up.cross(normal) * self.speed, cx.gravity().rising, cx.body().own_velocity().dot(up));
        let pull = (cx.intent().aim.dot(up) - cx.stick().dot(normal)) * tuning.steer
            - gravity * tuning.gravity_scale;
        let vertical =
            Glide::new(up * (rising + 0.5 * pull * seconds) * seconds, up * (rising + pull * seconds));
        let closing = Glide::new(normal * (damp(gap, tuning.gap, 0.02, seconds) - gap), Vec3::ZERO);
        let jump = Leap::new(
            JumpKind::Wall,
            normal * tuning.jump_away + up * launch_speed(tuning.jump_height, gravity),
        );
        let motion = Motion::fall(Glide::steady(along, seconds) + vertical + closing);
        Ok(Action::new(motion).facing(along).on_wall(normal).offering(jump.lasting(tuning.coyote_time)))
    }

    fn leave(&mut self, _: Reason) {
        self.endings += 1;
    }
}

fn alley(rate: u32) -> Stage {
    let curve: Vec<_> =
        (0..=20).map(|i| Vec3::new(25.0, 0.0, 97.0) + heading(i as f32 - 90.0) * 100.0).collect();
    let stage = Stage::floor().preset(Tuning::PARKOUR).tune(|t| t.air.control = 0.0).hz(rate).tagged(
        [4.0, 0.0, 0.7],
        [40.0, 30.0, 2.0],
        Tags::WALL_RUN,
    );
    stage.fence(&curve, 30.0, Tags::WALL_RUN)
}

/// Runs, steers up, jumps across to a curved wall and kicks off it.
fn play<M: Move<Tuning = ()>>(mut scene: Scene<M>) -> Scene<M> {
    scene.hold(Vec3::X).seconds(1.6).press(Button::Jump).seconds(0.6);
    scene.give(Intent::toward(Vec3::X).aiming([0.8, 0.5, 0.0])).seconds(0.5).press(Button::Jump).seconds(0.9);
    scene.hold(Vec3::Z).until(Character::is_grounded);
    scene
}

#[test]
fn a_wall_run_built_outside_the_crate_moves_the_same() {
    for rate in RATES {
        let built_in = play(alley(rate).spawn([-30.0, 0.0, 0.0]));
        let own = play(
            alley(rate)
                .tune(|t| t.wall_run.enabled = false)
                .spawn([-30.0, 0.0, 0.0])
                .with_move(Runner::default()),
        );
        let runs = built_in.modes().iter().filter(|mode| **mode == Mode::WallRun).count();
        assert_eq!(
            (runs, own.hero.own_move().endings, own.log.len()),
            (2, 2, built_in.log.len()),
            "{rate} Hz"
        );
        for (ours, theirs) in built_in.log.iter().zip(&own.log) {
            assert_near!(ours.position.distance(theirs.position), 0.0, 1e-3, "{rate} Hz");
            assert_eq!(ours.report.mode == Mode::WallRun, theirs.report.mode == Mode::Custom);
        }
    }
}

#[test]
fn a_games_own_move_is_in_the_hash_and_yields_to_a_blow() {
    let mut scene =
        alley(60).tune(|t| t.wall_run.enabled = false).spawn([-30.0, 0.0, 0.0]).with_move(Runner::default());
    scene.hold(Vec3::X).seconds(1.6).press(Button::Jump).until_mode(Mode::Custom);
    let mut other = scene.hero;
    other.own_move_mut().speed += 1.0;
    assert_ne!(other.hash(), scene.hero.hash());
    scene.give(Intent::IDLE.struck(surefoot::intent::Blow::new([0.0, 3.0, -3.0]))).ticks(1);
    assert_eq!((scene.hero.mode(), scene.hero.own_move().endings), (Mode::Launched, 1));
}
