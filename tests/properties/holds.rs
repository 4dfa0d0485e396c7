//! Ledges, banks and ladders as artists build them. Every one within reach with room on top is taken, and none without.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, Scene, Stage, heading, seeded};

/// Where the face of every wall is, along +X.
const FACE: f32 = 2.0;

/// The shape of an edge, in metres.
#[derive(Clone, Copy, Debug)]
enum Profile {
    Square,
    Bevel { width: f32, height: f32 },
    Round { radius: f32 },
}

/// What leaves no room on top.
#[derive(Clone, Copy, Debug)]
enum Obstruction {
    /// This far over the top.
    Roof(f32),
    /// This far behind the face.
    Wall(f32),
}

#[derive(Clone, Debug)]
struct Edge {
    profile: Profile,
    /// From the face to the back, and from the top to the underside.
    depth: f32,
    thickness: f32,
    /// A slab stands this far out from a wall under it, if there is one.
    overhang: Option<f32>,
    /// Where along the edge two pieces meet, the gap between them, and how much lower the second is.
    join: Option<(f32, f32, f32)>,
    obstruction: Option<Obstruction>,
}

fn profile() -> impl Strategy<Value = Profile> {
    prop_oneof![
        Just(Profile::Square),
        (0.01f32..0.25, 0.01f32..0.25).prop_map(|(width, height)| Profile::Bevel { width, height }),
        (0.02f32..0.3).prop_map(|radius| Profile::Round { radius }),
    ]
}

fn obstruction() -> impl Strategy<Value = Option<Obstruction>> {
    let kinds =
        prop_oneof![(0.1f32..1.55).prop_map(Obstruction::Roof), (0.0f32..0.3).prop_map(Obstruction::Wall)];
    prop::option::weighted(0.3, kinds)
}

fn edge() -> impl Strategy<Value = Edge> {
    let depth = prop_oneof![2 => Just(30.0f32), 1 => 0.02f32..0.6];
    let thickness = prop_oneof![Just(9.0f32), 0.02f32..0.5];
    let join = prop::option::of((-0.4f32..0.4, prop_oneof![Just(0.0f32), 0.0f32..0.1], 0.0f32..0.03));
    (profile(), depth, thickness, prop::option::of(0.0f32..0.2), join, obstruction()).prop_map(
        |(profile, depth, thickness, overhang, join, obstruction)| Edge {
            profile,
            depth,
            thickness,
            overhang,
            join,
            obstruction,
        },
    )
}

impl Edge {
    /// The outline of a piece with its top at `top`. A profile takes at most half of a thin one.
    fn outline(&self, top: f32) -> Vec<(f32, f32)> {
        let (bottom, back) = (top - self.thickness, FACE + self.depth);
        let (widest, highest) = (0.5 * self.depth, 0.5 * self.thickness);
        let mut outline = vec![(FACE, bottom), (back, bottom), (back, top)];
        match self.profile {
            Profile::Square => outline.push((FACE, top)),
            Profile::Bevel { width, height } => {
                outline.extend([(FACE + width.min(widest), top), (FACE, top - height.min(highest))]);
            }
            Profile::Round { radius } => {
                let radius = radius.min(widest).min(highest);
                let way = (0..=5u8).map(|step| heading(18.0 * f32::from(step)) * radius);
                outline.extend(way.map(|way| (FACE + radius - way.z, top - radius + way.x)));
            }
        }
        outline
    }

    fn build(&self, mut stage: Stage, top: f32, tags: Tags) -> Stage {
        stage = match self.join {
            None => stage.prism(&self.outline(top), (-20.0, 20.0), tags),
            Some((at, gap, lower)) => stage.prism(&self.outline(top), (-20.0, at), tags).prism(
                &self.outline(top - lower),
                (at + gap, 20.0),
                tags,
            ),
        };
        if let Some(overhang) = self.overhang.filter(|_| self.thickness < 1.0) {
            let face = FACE + overhang.min(0.5 * self.depth);
            stage = stage.tagged([face, -9.0, -20.0], [FACE + self.depth, top - self.thickness, 20.0], tags);
        }
        obstruct(stage, self.obstruction, top)
    }
}

fn obstruct(stage: Stage, obstruction: Option<Obstruction>, top: f32) -> Stage {
    match obstruction {
        None => stage,
        Some(Obstruction::Roof(gap)) => stage.solid([FACE, top + gap, -20.0], [40.0, 30.0, 20.0]),
        Some(Obstruction::Wall(inset)) => stage.solid([FACE + inset, top - 0.02, -20.0], [40.0, 30.0, 20.0]),
    }
}

/// The tick rate, and how far the whole scene is turned about +Y, in radians.
fn setting() -> impl Strategy<Value = (u32, f32)> {
    (prop::sample::select(&RATES[..]), prop_oneof![Just(0.0f32), 0.0f32..6.3])
}

fn start(stage: Stage, (rate, turn): (u32, f32), feet: Vec3) -> (Scene, Quat) {
    let turn = Quat::from_rotation_y(turn);
    (stage.hz(rate).transformed(|point| turn * point).spawn(turn * feet), turn)
}

/// With room, the body must have stood past the face at the height `top`. Without, it must never have tried.
fn check(scene: &Scene, turn: Quat, top: f32, has_room: bool) -> Result<(), TestCaseError> {
    let modes = scene.modes();
    if has_room {
        let stood = scene.log.iter().any(|frame| {
            let feet = turn.inverse() * frame.position;
            frame.report.feedback.grounded && feet.x > FACE - 0.01 && (feet.y - top).abs() < 0.1
        });
        prop_assert!(stood, "ended at {} after {modes:?}", turn.inverse() * scene.position());
    } else {
        prop_assert!(!modes.contains(&Mode::Hang) && !modes.contains(&Mode::Mantle), "{modes:?}");
    }
    prop_assert!(scene.deepest() < 0.005, "{} m deep", scene.deepest());
    Ok(())
}

#[derive(Clone, Debug)]
struct Ladder {
    depth: f32,
    width: f32,
    /// How far past the top of the wall it goes.
    over: f32,
    /// The distance between rungs. With none it is one box.
    rungs: Option<f32>,
}

fn ladder() -> impl Strategy<Value = Ladder> {
    (0.03f32..0.25, 0.4f32..1.2, prop_oneof![Just(0.0f32), -0.8f32..1.0], prop::option::of(0.2f32..0.4))
        .prop_map(|(depth, width, over, rungs)| Ladder { depth, width, over, rungs })
}

impl Ladder {
    fn build(&self, stage: Stage, top: f32) -> Stage {
        let (front, end, side) = (FACE - self.depth, top + self.over, 0.5 * self.width);
        let Some(spacing) = self.rungs else {
            return stage.tagged([front, 0.0, -side], [FACE, end, side], Tags::CLIMB);
        };
        let rails = [-side - 0.04, side].into_iter().fold(stage, |stage, z| {
            stage.tagged([front, 0.0, z], [front + 0.03, end, z + 0.04], Tags::CLIMB)
        });
        let heights = (1..40u8).map(|rung| spacing * f32::from(rung)).take_while(|y| *y < end.min(top));
        heights.fold(rails, |stage, y| {
            stage.tagged([front, y - 0.03, -side], [front + 0.03, y, side], Tags::CLIMB)
        })
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    /// A jump of 1.2 m and hands at 2.16 m reach 3.36 m.
    #[test]
    fn a_ledge_is_taken_if_and_only_if_there_is_room(
        edge in edge(), top in 1.5f32..3.25, degrees in -35.0f32..35.0, setting in setting(),
    ) {
        let stage = edge.build(Stage::floor(), top, Tags::LEDGE);
        let (mut scene, turn) = start(stage, setting, Vec3::X * (FACE - 0.45));
        scene.press(Button::Jump).seconds(0.2).hold(turn * heading(degrees)).press(Button::Jump).seconds(2.0);
        check(&scene, turn, top, edge.obstruction.is_none())?;
    }

    /// A swimmer's feet are 1.35 m down, so its hands reach 0.81 m over the water.
    #[test]
    fn a_bank_is_taken_if_and_only_if_there_is_room(
        edge in edge(), top in -0.1f32..0.75, degrees in -35.0f32..35.0, setting in setting(),
    ) {
        let pool = Stage::empty().tagged([-30.0, -9.0, -30.0], [40.0, 0.0, 30.0], Tags::WATER);
        let (mut scene, turn) = start(edge.build(pool, top, Tags::NONE), setting, Vec3::new(0.5, -1.35, 0.0));
        scene.hold(turn * heading(degrees)).seconds(2.5);
        check(&scene, turn, top, edge.obstruction.is_none())?;
    }

    #[test]
    fn a_ladder_ends_straight_on_top_if_and_only_if_there_is_room(
        ladder in ladder(), profile in profile(), obstruction in obstruction(), top in 3.0f32..4.0,
        aside in -0.15f32..0.15, setting in setting(),
    ) {
        // The top of a deep ladder is itself a shelf.
        let obstruction = obstruction.map(|kind| match kind {
            Obstruction::Wall(inset) => Obstruction::Wall((inset - ladder.depth).max(0.0)),
            Obstruction::Roof(_) => kind,
        });
        let wall = Edge { profile, depth: 30.0, thickness: 9.0, overhang: None, join: None, obstruction };
        let stage = ladder.build(wall.build(Stage::floor(), top, Tags::NONE), top);
        let (mut scene, turn) = start(stage, setting, Vec3::new(1.0, 0.0, aside));
        scene.hold(turn * Vec3::X).seconds(4.5);
        check(&scene, turn, top, obstruction.is_none())?;
        if obstruction.is_some() {
            prop_assert!(!scene.modes().contains(&Mode::Fall), "lost hold at the end: {:?}", scene.modes());
            return Ok(());
        }
        let drift = scene.most(|frame| ((turn.inverse() * frame.position).z - aside).abs());
        // Rails lead a round body to the middle.
        prop_assert!(drift < aside.abs() + 0.02, "went {drift} m aside");
    }
}
