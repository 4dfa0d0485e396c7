//! A character of 80 kg and one dynamic box, which the scene moves as an engine would. The box cannot turn.

use glam::Vec3;
use surefoot::dynamics::{Coupling, Exchange, RigidBodies, RigidBody};
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Filter, Material, Movement, Region, Surface, Tags};
use surefoot::{Character, Intent, Profile, Tick, Tuning};
use surefoot_level::pieces::{Colliders, Piece, PieceWorld};
use surefoot_tests::{RATES, assert_near};

const FLOOR: ColliderId = ColliderId(0);
const BOX: ColliderId = ColliderId(1);

/// A box of 2 m a side, over ice that has no grip at y = 0.
#[derive(Clone, Copy)]
struct Engine {
    mass: f32,
    center: Vec3,
    velocity: Vec3,
}

impl Colliders for Engine {
    fn pieces(&self, _: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let floor = (FLOOR, Vec3::Y * -0.5, Vec3::new(400.0, 1.0, 400.0));
        for (collider, center, size) in [floor, (BOX, self.center, Vec3::splat(2.0))] {
            let surface = Surface::new(collider, Tags::NONE);
            if filter.accepts(surface, u32::MAX) {
                found(surface, Pose::at(center), Piece::Cuboid(size));
            }
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        (collider == BOX).then(|| Movement::at(Pose::at(self.center)).moving(self.velocity))
    }

    fn material(&self, _: Surface, _: Vec3) -> Material {
        Material::PLAIN.with_grip(0.0)
    }
}

impl RigidBodies for Engine {
    fn near(&self, _: &Region, found: &mut dyn FnMut(ColliderId)) {
        found(BOX);
    }

    fn body(&self, collider: ColliderId) -> Option<RigidBody> {
        (collider == BOX).then(|| RigidBody::new(self.mass, self.center, [[0.0; 3]; 3]).moving(self.velocity))
    }
}

struct Scene {
    engine: Engine,
    hero: Character,
    coupling: Coupling,
    profile: Profile,
    tick: Tick,
}

impl Scene {
    fn new(mass: f32, center: [f32; 3], velocity: Vec3, feet: [f32; 3], rate: u32) -> Self {
        Self {
            engine: Engine { mass, center: center.into(), velocity },
            hero: Character::at(feet),
            coupling: Coupling::new(80.0, 10.0),
            profile: Tuning::ADVENTURE.build().unwrap(),
            tick: Tick::hz(rate),
        }
    }

    /// The box flies at a character who stands at the origin.
    fn struck(mass: f32, speed: f32, rate: u32) -> Self {
        Self::new(mass, [-3.03, 1.1, 0.0], Vec3::X * speed, [0.0; 3], rate)
    }

    fn step(&mut self) -> Exchange {
        self.engine.center += self.engine.velocity * self.tick.seconds();
        let world = PieceWorld(self.engine);
        let report = self.hero.step(&self.profile, &Intent::IDLE, &world, self.tick);
        let exchange =
            self.coupling.exchange(&mut self.hero, &self.profile, &report, &world, &self.engine, self.tick);
        self.engine.velocity +=
            exchange.impulses().iter().map(|it| it.impulse).sum::<Vec3>() / self.engine.mass;
        exchange
    }

    fn seconds(&mut self, seconds: f32) -> Vec<Exchange> {
        (0..(seconds / self.tick.seconds()).round() as u32).map(|_| self.step()).collect()
    }
}

#[test]
fn a_blow_conserves_momentum_and_is_reported_once_at_any_rate() {
    for rate in RATES {
        for (mass, speed) in [(2000.0, 5.0), (80.0, 10.0), (1.0, 50.0)] {
            let mut scene = Scene::struck(mass, speed, rate);
            let log = scene.seconds(0.5);
            let shared = speed * mass / (mass + 80.0);
            // Even ice takes 5% a second.
            assert_near!(scene.hero.velocity().x, shared, 0.03 * shared, "{mass} kg at {rate} Hz");
            assert_near!(scene.engine.velocity.x, shared, 0.03 * shared, "{mass} kg at {rate} Hz");
            assert!(scene.hero.position().x > scene.engine.center.x + 1.39);

            let touches: Vec<_> = log.iter().flat_map(Exchange::touches).collect();
            assert_eq!(touches.len(), 1, "{mass} kg at {rate} Hz");
            assert_near!(touches[0].speed, speed, 1e-3);
            let blow = log.iter().filter_map(Exchange::blow).sum::<Vec3>();
            assert_near!(blow.x, if shared > 1.0 { shared } else { 0.0 }, 1e-3);
        }
    }
}

#[test]
fn a_body_that_flies_narrowly_past_gives_nothing() {
    let mut scene = Scene::new(2000.0, [-6.0, 1.1, 1.43], Vec3::X * 50.0, [0.0; 3], 30);
    assert!(scene.seconds(0.5).iter().all(|exchange| *exchange == Exchange::default()));
    assert_eq!(scene.hero.position(), Vec3::ZERO);
}

#[test]
fn a_character_that_flies_into_a_box_goes_on_with_it() {
    let mut scene = Scene::new(20.0, [2.0, 50.0, 0.0], Vec3::ZERO, [0.0, 49.3, 0.0], 60);
    scene.hero.set_velocity(Vec3::X * 10.0);
    let mut before = 0.0;
    for _ in 0..30 {
        if !scene.step().impulses().is_empty() {
            break;
        }
        before = scene.hero.velocity().x;
    }
    scene.step();
    let shared = before * 80.0 / 100.0;
    assert_near!(scene.engine.velocity.x, shared, 0.05 * shared);
    assert_near!(scene.hero.velocity().x, shared, 0.05 * shared);
}

#[test]
fn weight_moves_a_weightless_box_as_one_mass_with_the_character() {
    for rate in RATES {
        let mut scene = Scene::new(20.0, [0.0, 49.0, 0.0], Vec3::ZERO, [0.0, 50.0, 0.0], rate);
        scene.seconds(1.0);
        assert_near!(scene.engine.velocity.y, -80.0 * 10.0 / 100.0, 1e-2, "{rate} Hz");
        assert!(scene.hero.is_grounded());
    }
}

#[test]
fn a_box_that_is_held_still_bears_the_whole_weight_unless_it_is_very_light() {
    for (mass, borne) in [(2000.0, 80.0), (10.0, 80.0), (1.0, 10.0)] {
        let mut scene = Scene::new(mass, [0.0, 49.0, 0.0], Vec3::ZERO, [0.0, 50.0, 0.0], 60);
        let mut newtons = 0.0;
        for _ in 0..120 {
            newtons = -scene.step().impulses()[0].impulse.y * 60.0;
            scene.engine.velocity = Vec3::ZERO;
        }
        assert_near!(newtons, borne * 10.0, 0.1, "{mass} kg");
    }
}

#[test]
fn a_box_that_lies_on_the_floor_passes_a_landing_and_the_weight_on_to_it() {
    let mut scene = Scene::new(1.0, [0.0, 1.0, 0.0], Vec3::ZERO, [0.7, 3.0, 0.0], 60);
    assert!(scene.seconds(1.0).iter().all(|exchange| exchange.impulses().is_empty()));
    assert_near!(scene.hero.position().y, 2.0, 1e-3);
}

#[test]
fn a_box_that_falls_on_its_head_stops_there() {
    let mut scene = Scene::new(500.0, [0.0, 4.0, 0.0], Vec3::Y * -8.0, [0.0; 3], 60);
    scene.seconds(0.5);
    assert_near!(scene.engine.center.y, 2.8, 0.005);
    assert_near!(scene.hero.position().length(), 0.0, 0.005);
}

#[test]
fn a_mass_or_a_body_that_makes_no_sense_exchanges_nothing() {
    for mass in [0.0, -1.0, f32::NAN] {
        let mut scene = Scene::struck(10.0, 5.0, 60);
        scene.coupling.mass = mass;
        assert!(scene.seconds(0.5).iter().all(|exchange| *exchange == Exchange::default()));
    }
    let mut scene = Scene::struck(10.0, f32::NAN, 60);
    assert!(scene.seconds(0.1).iter().all(|exchange| *exchange == Exchange::default()));
    assert!(scene.hero.position().is_finite());
}
