//! What every engine must pass.

use glam::Vec3;
use surefoot::Button;
use surefoot::math::Glide;
use surefoot::math::{Pose, Rotation};
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::world::{Contact, Hit, Movement, Overlap, Sweep, Tags, Water, World};
use surefoot::{Character, Intent, Tick};
use surefoot_sim::{Geometry, conformance, course};
use surefoot_tests::{Host, Solid, assert_near};

pub fn solids(geometry: &Geometry) -> Vec<Solid> {
    geometry.parts.iter().map(|part| Solid::new(part.triangles.iter().copied(), part.tags)).collect()
}

/// The corners and the faces of a solid, as engines take a mesh.
pub fn indexed<V: From<[f32; 3]>>(solid: &Solid) -> (Vec<V>, Vec<[u32; 3]>) {
    let faces = (0..solid.triangles.len() as u32).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner));
    (solid.triangles.iter().flatten().map(|corner| corner.to_array().into()).collect(), faces.collect())
}

/// The pose from which `seconds` of a movement's velocity end on its pose.
pub fn earlier(movement: &Movement, seconds: f32) -> Pose {
    let back = Rotation::about(movement.spin, -movement.spin.length() * seconds);
    Pose::at(movement.pose.position - movement.velocity * seconds).turned(back * movement.pose.rotation)
}

/// As boxes, again as meshes, and then with movers and materials.
pub fn conforms<H: Host>() {
    let boxes = solids(&conformance::geometry());
    let mut meshes = boxes.clone();
    meshes.iter_mut().for_each(|mesh| mesh.triangles.push([mesh.triangles[0][0]; 3]));
    for solids in [boxes, meshes] {
        H::new(&solids, &[]).visit(&mut |world| assert_eq!(conformance::check(world, 0.001), []));
    }
    H::of_blocks().visit(&mut |world| {
        assert_eq!(conformance::check_movers(world, 0.001), []);
        assert_eq!(conformance::check_materials(world, 0.001), []);
    });
}

/// `step` plays one tick of the course in an engine, and gives the feet.
pub fn laps_the_course(mut step: impl FnMut(&Intent) -> [f32; 3]) {
    let (level, profile) = (course::geometry().bake().unwrap(), course::TUNING.build().unwrap());
    let (mut hero, mut widest) = (Character::at(course::SPAWN), 0.0f32);
    hero.set_facing(Vec3::X);
    for (tick, intent) in course::lap().iter().enumerate() {
        hero.step(&profile, intent, &level, Tick::hz(60));
        widest = widest.max(hero.position().distance(step(intent).into()));
        assert_near!(widest, 0.0, 0.02, "tick {tick}, {} at {}", hero.mode(), hero.position());
    }
    println!("the lap stays within {widest} m");
}

/// A floor with a wall across most of it, from x = 4 to 6 and z = -10 to 4.
pub fn yard() -> Vec<Solid> {
    let mut yard = Geometry::default();
    yard.add_box("floor", [-10.0, -1.0, -10.0], [20.0, 0.0, 10.0]).add_box(
        "wall",
        [4.0, 0.0, -10.0],
        [6.0, 3.0, 4.0],
    );
    solids(&yard).into_iter().map(|solid| Solid { tags: Tags::NONE, ..solid }).collect()
}

/// The yard's navmesh, half a metre in from the wall: corners, and quads that run anticlockwise from above.
pub fn yard_navmesh() -> (Vec<[f32; 3]>, Vec<[usize; 4]>) {
    let corners = [-9.0, 4.5, 9.0].into_iter().flat_map(|z| [-9.0, 3.5, 6.5, 19.0].map(|x| [x, 0.0, z]));
    (corners.collect(), [0, 2, 4, 5, 6].map(|first| [first, first + 4, first + 5, first + 1]).to_vec())
}

/// A game's own move: rises at its tuning's speed while the first spare button is held.
#[derive(Clone, Copy, Default)]
pub(crate) struct Jetpack {
    pub(crate) seconds: f32,
    pub(crate) endings: u32,
}
surefoot::impl_state!(Jetpack { seconds, endings });

impl Move for Jetpack {
    type Tuning = f32;

    fn name(&self) -> &'static str {
        "jetpack"
    }

    fn enter(&mut self, speed: &f32, cx: &mut Context<'_>) -> bool {
        let begins = cx.pressed(Button::Spare1);
        if begins {
            cx.emit("ignited", *speed);
        }
        begins
    }

    fn step(&mut self, speed: &f32, cx: &mut Context<'_>) -> Result<Action, Reason> {
        if !cx.held(Button::Spare1) {
            return Err(Reason::LetGo);
        }
        self.seconds += cx.tick().seconds();
        Ok(Action::new(Motion::fall(Glide::steady(cx.body().up() * *speed, cx.tick().seconds()))))
    }

    fn leave(&mut self, _: Reason) {
        self.endings += 1;
    }
}

/// An engine's world, with every query put to the engine itself.
struct Ungathered<'a>(&'a dyn World);

impl World for Ungathered<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.0.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.0.contacts(query, found);
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.0.water_depth(query)
    }
}

/// A lap of the course allocates nothing, and gathering what is near changes no bit of it.
pub fn gathers<H: Host>() {
    let profile = course::TUNING.build().unwrap();
    let (intents, tick) = (course::lap(), Tick::hz(60));
    H::new(&solids(&course::geometry()), &[]).visit(&mut |world| {
        let lap = |world: &dyn World| {
            let mut hero = Character::at(course::SPAWN);
            hero.set_facing(Vec3::X);
            intents.iter().for_each(|intent| _ = hero.step(&profile, intent, world, tick));
            hero.position()
        };
        let end = lap(&Ungathered(world));
        assert_eq!(lap(world), end);
        assert_eq!(allocation_counter::measure(|| _ = lap(world)).count_total, 0);
    });
}

/// The feet and the facings of three who were to stand 2 m from the origin.
pub fn surround_the_origin(foes: [[[f32; 3]; 2]; 3]) {
    let foes = foes.map(|foe| foe.map(Vec3::from));
    for (index, [feet, facing]) in foes.into_iter().enumerate() {
        assert_near!(feet.length(), 2.0, 0.1);
        assert_near!(feet.distance(foes[(index + 1) % 3][0]), 2.0 * 3f32.sqrt(), 0.3);
        assert_near!(facing.distance(-feet.normalize()), 0.0, 0.05);
    }
}
