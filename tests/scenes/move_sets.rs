//! What a game's own moves can do: share a character, adjust the built-in moves, and use their tools.

use approx::assert_abs_diff_eq;
use glam::Vec3;
use surefoot::math::Glide;
use surefoot::motor::{Motion, Warnings};
use surefoot::moves::{Action, Context, EventKind, Move, Moves, Priority, Reason};
use surefoot::world::{Floor, Tags};
use surefoot::{Button, Character, Intent, Mode, Tick, impl_state, state};
use surefoot_tests::{Scene, Stage};

/// Hangs still from a press of its button until that is let go, and counts its calls.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Freeze {
    button: Button,
    urgent: bool,
    /// Whether a second press ends it, in place of letting go.
    toggles: bool,
    entered: u32,
    stepped: u32,
    left: u32,
}
impl_state!(Freeze { button, urgent, toggles, entered, stepped, left });

const fn freeze(button: Button) -> Freeze {
    Freeze { button, urgent: false, toggles: false, entered: 0, stepped: 0, left: 0 }
}

impl Move for Freeze {
    type Tuning = ();

    fn name(&self) -> &'static str {
        self.button.name()
    }

    fn priority(&self) -> Priority {
        if self.urgent { Priority::BeforeDash } else { Priority::BeforeAttack }
    }

    fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
        let begins = cx.pressed(self.button);
        if begins {
            self.entered += 1;
            self.stepped = 0;
        }
        begins
    }

    fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
        self.stepped += 1;
        let ends =
            if self.toggles { self.stepped > 1 && cx.pressed(self.button) } else { !cx.held(self.button) };
        if ends { Err(Reason::LetGo) } else { Ok(Action::new(Motion::walk(Glide::default()))) }
    }

    fn leave(&mut self, _: Reason) {
        self.left += 1;
    }
}

fn names<M>(scene: &Scene<M>) -> Vec<&'static str> {
    let mut names: Vec<_> = scene.log.iter().map(|frame| frame.report.mode_name()).collect();
    names.dedup();
    names
}

#[test]
fn a_tapped_move_enters_steps_and_leaves_once() {
    let mut scene = Stage::floor().start().with_move(freeze(Button::Spare1));
    let own = *scene.ticks(1).tap(Button::Spare1).seconds(0.2).hero.own_move();
    assert_eq!((own.entered, own.stepped, own.left), (1, 1, 1));
}

#[test]
fn the_press_that_toggles_a_move_off_does_not_switch_it_on_again() {
    let mut scene = Stage::floor().start().with_move(Freeze { toggles: true, ..freeze(Button::Spare1) });
    scene.ticks(1).forget().tap(Button::Spare1).seconds(0.2).tap(Button::Spare1).seconds(0.2);
    assert_eq!((names(&scene), scene.hero.own_move().entered), (vec!["spare_1", "idle"], 1));
}

#[test]
fn a_move_that_fails_at_once_leaves_the_tick_to_the_next_in_the_set() {
    let mut scene =
        Stage::floor().start().with_move(Moves::new((freeze(Button::Spare1), freeze(Button::Spare2))));
    scene.ticks(1).tap(Button::Spare1).press(Button::Spare2).ticks(1);
    assert_eq!((scene.hero.mode_name(), scene.hero.own_move().members.0.entered), ("spare_2", 1));
}

#[test]
fn one_move_interrupts_another_by_priority_and_then_by_position() {
    let urgent = Freeze { urgent: true, ..freeze(Button::Spare3) };
    let nested = Moves::new((freeze(Button::Spare1), Moves::new((freeze(Button::Spare2), urgent))));
    let order = [Button::Spare3, Button::Spare1, Button::Spare2];
    for (first_rank, first) in order.into_iter().enumerate() {
        for (second_rank, second) in order.into_iter().enumerate().filter(|other| other.1 != first) {
            let mut scene = Stage::floor().start().with_move(nested);
            scene.press(first).ticks(3).press(second).ticks(1);
            let winner = if second_rank < first_rank { second } else { first };
            let report = &scene.last().report;
            assert_eq!((report.mode, report.own_move), (Mode::Custom, Some(winner.name())));
            let changes: Vec<_> = report.events().iter().map(|event| event.kind).collect();
            match changes[..] {
                [EventKind::ModeChanged { from_move, to_move, .. }] => {
                    assert_eq!((from_move, to_move), (Some(first.name()), Some(second.name())));
                }
                _ => assert!(changes.is_empty() && winner == first),
            }

            let (one, inner) = scene.release(first).release(second).ticks(1).hero.own_move().members;
            for member in [one, inner.members.0, inner.members.1] {
                let ran = member.button == first || member.button == winner;
                assert_eq!((member.entered, member.left), (u32::from(ran), u32::from(ran)));
            }
        }
    }
}

#[test]
fn each_member_keeps_its_own_place_among_the_built_in_moves() {
    let moves = Moves::new((freeze(Button::Spare1), Freeze { urgent: true, ..freeze(Button::Spare2) }));
    for (button, after_a_dash) in [(Button::Spare1, "dash"), (Button::Spare2, "spare_2")] {
        let mut scene = Stage::floor().start().with_move(moves);
        assert_eq!(scene.press(button).ticks(2).tap(Button::Dash).ticks(1).hero.mode_name(), after_a_dash);
    }
}

#[test]
fn a_snapshot_knows_which_member_is_active_and_opens_after_the_set_has_grown() {
    let (one, two, three) = (freeze(Button::Spare1), freeze(Button::Spare2), freeze(Button::Spare3));
    let mut scene = Stage::floor().start().with_move(Moves::new((one, two)));
    let saved = scene.press(Button::Spare2).ticks(2).hero;
    let fresh = Character::at(Vec3::ZERO).with_move(Moves::new((one, two, three)));
    let loaded = state::decode(state::encode(&saved, &mut [0; 2048]).unwrap(), fresh).unwrap();
    assert_eq!((loaded.mode_name(), loaded.own_move().members.1.stepped), ("spare_2", 2));
}

#[test]
fn a_press_during_a_pause_begins_the_move_afterward() {
    let mut scene = Stage::floor().start().with_move(freeze(Button::Spare1));
    scene.ticks(1).press(Button::Spare1);
    for _ in 0..5 {
        scene.hero.step(&scene.profile, &scene.intent, &Floor::default(), Tick::new(0.0));
    }
    assert_eq!(scene.ticks(3).hero.mode_name(), "spare_1");
}

/// Drifts along +Z in the air, whatever the stick says.
#[derive(Clone, Copy)]
struct Crosswind {}
impl_state!(Crosswind {});

impl Move for Crosswind {
    type Tuning = ();

    fn adjust(&mut self, (): &(), cx: &mut Context<'_>, action: &mut Action) {
        if matches!(cx.mode(), Mode::Jump | Mode::Fall) {
            action.motion =
                action.motion.with_level(Glide::steady(Vec3::Z * 3.0, cx.tick().seconds()), Vec3::Y);
        }
    }
}

#[test]
fn an_adjusted_flight_keeps_its_modes_its_cut_and_its_air_jump() {
    fn hop<M: Move<Tuning = ()>>(mut scene: Scene<M>) -> Scene<M> {
        scene
            .press(Button::Jump)
            .seconds(0.1)
            .release(Button::Jump)
            .seconds(0.3)
            .press(Button::Jump)
            .seconds(0.5);
        scene
    }
    let stage = Stage::floor().tune(|t| t.jump.air_jumps = 1);
    let (plain, adjusted) = (hop(stage.clone().start()), hop(stage.start().with_move(Crosswind {})));
    assert_eq!(names(&adjusted), ["jump", "fall", "jump", "fall"]);
    for (plain, adjusted) in plain.log.iter().zip(&adjusted.log) {
        assert_eq!(plain.position.y, adjusted.position.y);
    }
    assert_abs_diff_eq!(adjusted.position().z, 3.0 * 0.9, epsilon = 1e-4);
}

/// Runs its tuning in each tick in which the first spare button is pressed.
#[derive(Clone, Copy)]
struct Probe {}
impl_state!(Probe {});

impl Move for Probe {
    type Tuning = fn(&mut Context<'_>);

    fn adjust(&mut self, run: &Self::Tuning, cx: &mut Context<'_>, _: &mut Action) {
        if cx.pressed(Button::Spare1) {
            run(cx);
        }
    }
}

/// Plays one tick of `scene` with `run` in it, and gives the game's events.
fn probe(scene: &mut Scene, run: fn(&mut Context<'_>)) -> (Vec<(&'static str, f32)>, Warnings) {
    let mut hero = scene.hero.with_move(Probe {});
    let intent = scene.intent.holding(Button::Spare1);
    let report = hero.step_with(&run, &scene.profile, &intent, &scene.level, scene.tick());
    // The probe has no state, so the character's snapshot is that of a plain one.
    scene.hero = state::decode(state::encode(&hero, &mut [0; 2048]).unwrap(), scene.hero).unwrap();
    let own = report.events().iter().filter_map(|event| match event.kind {
        EventKind::Custom { name, value, .. } => Some((name, value)),
        _ => None,
    });
    (own.collect(), report.warnings())
}

#[test]
fn a_move_can_sweep_the_body_and_find_a_ledge() {
    let mut scene = Stage::floor().solid([0.6, 0.0, -3.0], [5.0, 1.5, 3.0]).wall_at_x(4.0).start();
    let (found, _) = probe(&mut scene, |cx| {
        let low = cx.sweep(Vec3::ZERO, Vec3::X * 7.0, 9.0).unwrap();
        let high = cx.sweep(Vec3::Y * 2.0, Vec3::X, 9.0).unwrap();
        let ledge = cx.find_ledge(Vec3::X, true).unwrap();
        assert!(cx.find_ledge(Vec3::X, false).is_none() && cx.find_ledge(Vec3::Z, true).is_none());
        assert!(
            cx.sweep(Vec3::NAN, Vec3::X, 1.0).is_none() && cx.sweep(Vec3::ZERO, Vec3::X, f32::NAN).is_none()
        );
        for value in [low.distance, high.distance, high.point.x, ledge.height] {
            cx.emit("found", value);
        }
    });
    assert_eq!(found.len(), 4);
    for ((_, value), expected) in found.into_iter().zip([0.2, 3.6, 4.0, 1.5]) {
        assert_abs_diff_eq!(value, expected, epsilon = 1e-3);
    }
}

#[test]
fn a_move_can_refill_jumps_and_dashes() {
    let stage = Stage::empty().tagged([50.0; 3], [51.0; 3], Tags::NONE).tune(|t| {
        t.jump.air_jumps = 1;
        t.dash.cooldown = 0.0;
    });
    let mut scene = stage.start();
    let try_both = |scene: &mut Scene| {
        scene.forget().seconds(0.5).tap(Button::Jump).seconds(0.5).tap(Button::Dash).seconds(0.5);
        (scene.events("jumped").len(), scene.modes().contains(&Mode::Dash))
    };
    assert_eq!([try_both(&mut scene), try_both(&mut scene)], [(1, true), (0, false)]);
    probe(&mut scene, |cx| cx.refill_jumps());
    assert_eq!(try_both(&mut scene), (1, false));
    probe(&mut scene, |cx| cx.refill_dashes());
    assert_eq!(try_both(&mut scene), (0, true));
}

#[test]
fn too_many_of_a_games_events_are_flagged_and_crowd_out_none_of_the_built_in_ones() {
    let scene = Stage::floor().start();
    let chatter: fn(&mut Context<'_>) = |cx| (0..20).for_each(|_| cx.emit("chatter", 1.0));
    let intent = Intent::IDLE.holding(Button::Spare1).holding(Button::Jump);
    let report = scene.hero.with_move(Probe {}).step_with(
        &chatter,
        &scene.profile,
        &intent,
        &scene.level,
        scene.tick(),
    );
    let names: Vec<_> = report.events().iter().map(|event| event.kind.name()).collect();
    assert_eq!(names, ["jumped", "chatter", "chatter", "chatter", "chatter", "mode_changed"]);
    assert_eq!(report.warnings(), Warnings::OVERFLOW);
}

#[test]
fn a_games_event_with_a_value_that_is_not_finite_is_flagged_and_left_out() {
    let scene = Stage::floor().start();
    let nonsense: fn(&mut Context<'_>) = |cx| cx.emit("nonsense", f32::NAN);
    let intent = Intent::IDLE.holding(Button::Spare1);
    let mut hero = scene.hero.with_move(Probe {});
    let report = hero.step_with(&nonsense, &scene.profile, &intent, &scene.level, scene.tick());
    assert!(report.events().iter().all(|event| event.kind.name() != "nonsense"));
    assert_eq!(report.warnings(), Warnings::BAD_INTENT);
}
