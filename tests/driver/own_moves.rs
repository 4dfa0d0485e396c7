use glam::Vec3;
use surefoot::intent::{Blow, Cues};
use surefoot::math::Glide;
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Moves, Reason};
use surefoot::state::SnapshotError;
use surefoot::world::Floor;
use surefoot::{Button, Intent, Mode, Tick, Tuning, impl_state};
use surefoot_adapter::{Brief, ClipId, Performer, Throng};
use surefoot_tests::assert_near;
use surefoot_tests::patrol_yard::straight_clip;

use crate::rehearsal::{Happening, Rehearsal};

/// Follows the stick at 2 m/s while its button is held, and counts the ends of clips.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Skate {
    button: Button,
    clip_ends: u32,
}

impl_state!(Skate { button, clip_ends });

impl Move for Skate {
    type Tuning = ();

    fn name(&self) -> &'static str {
        if self.button == Button::Spare1 { "spin" } else { "skate" }
    }

    fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
        cx.held(self.button)
    }

    fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
        if !cx.held(self.button) {
            return Err(Reason::LetGo);
        }
        if cx.intent().cues.contains(Cues::ACTION_END) {
            self.clip_ends += 1;
            cx.emit("flourish", 7.0);
        }
        Ok(Action::new(Motion::walk(Glide::steady(cx.stick() * 2.0, cx.tick().seconds()))))
    }
}

const SKATE: Skate = Skate { button: Button::Spare2, clip_ends: 0 };
const SPIN: Skate = Skate { button: Button::Spare1, clip_ends: 0 };

type Tricks = Moves<(Skate, Skate)>;

/// Skating along +X. The clip's own root motion, 10 m/s ahead, must never move the body.
fn skater(loops: bool) -> Rehearsal<'static, Tricks> {
    let mut scene = Rehearsal::with_move(Moves::new((SPIN, SKATE)));
    let mut clip = straight_clip(5.0, 0.5);
    clip.mark(0.25, "push");
    if loops {
        clip.mark(0.5, "skate");
    }
    scene.clips.add_action("skate", clip);
    scene.clips.add_action("spin", straight_clip(0.0, 1.0));
    scene.clips.add_action("wave", straight_clip(0.0, 0.2));
    scene.clips.add_gait(straight_clip(1.0, 1.0), 1);
    scene.given = Intent::toward(Vec3::X).holding(Button::Spare2);
    scene
}

fn shown(scene: &Rehearsal<'_, Tricks>) -> Vec<ClipId> {
    let layers = scene.performer.iter_layers(&scene.clips, 0.0);
    layers.filter(|layer| layer.weight > 0.01).map(|layer| layer.clip_id).collect()
}

#[test]
fn a_moves_clip_shows_while_it_lasts_and_leaves_it_the_stick() {
    for stick_root_motion in [false, true] {
        let mut scene = skater(false);
        scene.stick_root_motion = stick_root_motion;
        assert_near!(scene.ticks(1).travel(2.0), 4.0, 1e-3);
        assert_near!(scene.position().z, 0.0, 0.01);
        assert_eq!(shown(&scene), [ClipId::Action(0)]);
        assert!(!scene.performer.is_acting());
        assert_eq!(scene.count(&Happening::Marker("push".into())), 1);
        assert_eq!(scene.performer.character.own_move().members.1.clip_ends, 1);
        assert!(
            scene.heard.iter().any(|it| matches!(it, Happening::Custom { name: "flourish", value: 7.0, .. }))
        );

        scene.given = Intent::IDLE;
        assert_eq!(shown(scene.seconds(1.0)), [ClipId::Idle]);
    }
}

#[test]
fn a_moves_clip_that_ends_with_its_own_name_loops() {
    let mut scene = skater(true);
    assert_near!(scene.travel(2.0), 4.0, 1e-3);
    assert_eq!(scene.count(&Happening::Marker("push".into())), 4);
}

#[test]
fn a_moves_clip_outlasts_a_shove_and_an_action_and_gives_way_to_the_next_move() {
    let mut scene = skater(false);
    scene.seconds(0.3).given.blow = Some(Blow::new(Vec3::Z).stunning(0.0));
    assert_eq!(shown(scene.seconds(0.5)), [ClipId::Action(0)]);
    assert_eq!(scene.count(&Happening::Marker("push".into())), 1);

    scene.performer.perform("wave", None);
    assert_eq!(shown(scene.ticks(1)), [ClipId::Action(2), ClipId::Action(0)]);
    assert_eq!(shown(scene.seconds(0.5)), [ClipId::Action(0)]);

    scene.given = scene.given.holding(Button::Spare1);
    assert_eq!(shown(scene.ticks(1)), [ClipId::Action(1), ClipId::Action(0)]);
    assert!(matches!(
        scene.heard.last(),
        Some(Happening::ModeChanged {
            to: Mode::Custom,
            from_move: Some("skate"),
            to_move: Some("spin"),
            ..
        })
    ));
}

#[test]
fn a_move_and_its_clip_roll_back() {
    let mut original = skater(false);
    let bytes = original.ticks(10).performer.encode();
    let mut restored = skater(false);
    restored.performer = Performer::decode_with(&bytes, Moves::new((SPIN, SKATE))).unwrap();
    original.heard.clear();
    assert_eq!(restored.seconds(1.0).performer, original.seconds(1.0).performer);
    assert_eq!(restored.heard, original.heard);
    assert_eq!(restored.count(&Happening::Marker("push".into())), 1);
    assert_eq!(Performer::decode(&bytes), Err(SnapshotError::OtherType));
}

#[test]
fn two_who_skate_head_on_stop_a_bodys_width_apart() {
    let body = Tuning::ADVENTURE.build().unwrap();
    let mut throng = Throng::default();
    let mut pair = [-2.0, 2.0].map(|x| {
        let mut performer = Performer::default().with_move(SKATE);
        performer.teleport(Vec3::X * x);
        performer
    });
    for _ in 0..120 {
        let crowd = throng.gather([pair[0].member(0, &body), pair[1].member(1, &body)], Vec3::Y).unwrap();
        for (index, stick) in [Vec3::X, Vec3::NEG_X].into_iter().enumerate() {
            let neighbours = crowd.neighbours(index);
            let mut brief = Brief::new(&body);
            brief.neighbours = Some(&neighbours);
            let given = Intent::toward(stick).holding(Button::Spare2);
            assert_eq!(pair[index].step(&brief, given, &Floor::default(), Tick::hz(60)).mode_name(), "skate");
        }
    }
    let gap = pair[0].character.position().distance(pair[1].character.position());
    assert_near!(gap, 2.0 * body.tuning().body.radius, 0.03);
}

#[test]
fn the_end_of_another_clip_is_not_cued_to_a_move_that_has_its_own() {
    let mut scene = skater(false);
    scene.seconds(0.1).performer.perform("wave", None);
    assert_eq!(shown(scene.seconds(0.4)), [ClipId::Action(0)]);
    assert_eq!(scene.performer.character.own_move().members.1.clip_ends, 0);
}
