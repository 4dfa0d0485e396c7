//! The impulses of one tick. Each is a collision with no bounce, and each sees what the earlier ones did.

use glam::Vec3;

use super::load::Load;
use super::{Exchange, Impulse, MOST_APPROACHES, MOST_IMPULSES, RigidBodies, RigidBody, approach};
use crate::math::{clamp, flatten, max, unit};
use crate::motor::{Body, Landing, Shape, Touch};
use crate::world::{Capsule, ColliderId, ColliderSet, Contact, Filter, Overlap, Region, Sweep, Tags, World};

/// Bodies are looked for as far off as one of this many m/s comes from in a tick.
const FASTEST_BODY: f32 = 60.0;
/// A character weighs on a prop with at most this many times the mass that the prop has under its feet. An engine's
/// solver cannot hold a light prop still under more.
const MOST_MASS_RATIO: f32 = 10.0;
/// A push on a standing character that is less level than this share of itself goes wholly into the ground. Otherwise a
/// crate that fell on its head would squirt it sideways.
const LEAST_LEVEL_SHARE: f32 = 0.3;
/// A wall braces a character against a push that meets it at a cosine of over this. Otherwise it slides along.
const BRACING_COSINE: f32 = 0.7;
/// The most m/s at which a body is pushed back out of a character.
const FASTEST_PUSH_OUT: f32 = 1.0;
/// A body that closes at under this many m/s leans on the character, and is not reported.
const SLOWEST_TOUCH: f32 = 0.25;
/// A body that gives the character over this many m/s has dealt it a blow.
const SOFTEST_BLOW: f32 = 1.0;

/// A character, its surroundings, and what it has exchanged so far in this tick.
pub(super) struct Solver<'a> {
    character: &'a Body,
    shape: &'a Shape,
    mass: f32,
    world: &'a dyn World,
    bodies: &'a dyn RigidBodies,
    seconds: f32,
    /// The dynamic body that it stands on.
    ground: Option<RigidBody>,
    exchange: Exchange,
    /// The body of each impulse, as the engine gave it. Colliders with equal ones belong to one body.
    pushed: heapless::Vec<RigidBody, MOST_IMPULSES>,
    /// The character's change of velocity.
    gained: Vec3,
}

impl<'a> Solver<'a> {
    pub(super) fn new(
        character: &'a Body,
        shape: &'a Shape,
        mass: f32,
        world: &'a dyn World,
        bodies: &'a dyn RigidBodies,
        seconds: f32,
    ) -> Self {
        let ground = character.ground().and_then(|ground| bodies.body(ground.surface.collider));
        Self {
            character,
            shape,
            mass,
            world,
            bodies,
            seconds,
            ground: ground.filter(RigidBody::is_sound),
            exchange: Exchange::default(),
            pushed: heapless::Vec::new(),
            gained: Vec3::ZERO,
        }
    }

    /// The bodies' share, and the character's change of velocity.
    pub(super) fn finish(self) -> (Exchange, Vec3) {
        (self.exchange, self.gained)
    }

    /// Lets the character's mass, which was `rising` at so many m/s, fall for a tick onto the body that it stands on.
    /// Gives how fast it rises now.
    ///
    /// A plain force of weight would whip a light plank down faster than anything falls. This way the plank has the
    /// character's inertia too, and on one that holds still the impulse soon grows to the whole weight.
    pub(super) fn bear_weight(
        &mut self,
        rising: Option<f32>,
        gravity: f32,
        landing: Option<Landing>,
    ) -> Option<f32> {
        let body = self.ground?;
        let collider = self.character.ground()?.surface.collider;
        let up = self.character.up();
        // At an edge the feet hang over nothing, and a load there would tip a crate that should stand.
        let contact = approach::nearest(self.world, &self.touching(collider));
        let point = contact.map_or(self.character.position(), |contact| contact.point);
        let underfoot = Load { collider, body, point };
        let Load { collider, body, point } =
            underfoot.passed_down(self.world, self.bodies, up, self.filter())?;

        let ground_rising = body.velocity_at(point).dot(up);
        let rising = match landing {
            Some(landing) => ground_rising - landing.impact_speed,
            None => {
                rising.filter(|rising| rising.is_finite()).unwrap_or(ground_rising) - gravity * self.seconds
            }
        };
        let theirs = body.inverse_mass_at(point, up);
        let ours = max(1.0 / self.mass, theirs / MOST_MASS_RATIO);
        let impulse = stopping_impulse(ground_rising - rising, ours + theirs);
        self.give(collider, -up * impulse, point);
        Some(rising + impulse * ours)
    }

    /// Pushes what the character ran into.
    pub(super) fn push(&mut self, touch: &Touch) {
        let Some(body) = self.body_now(touch.surface.collider) else { return };
        // The touch's speed is from before whatever the body has been given since.
        let gained = (body.velocity_at(touch.point) - touch.surface_velocity).dot(touch.normal);
        let closing = clamp(touch.speed + gained, 0.0, touch.speed);
        let theirs = body.inverse_mass_at(touch.point, touch.normal);
        let impulse = stopping_impulse(closing, 1.0 / self.mass + theirs);
        self.give(touch.surface.collider, -touch.normal * impulse, touch.point);
        // The step stopped the character as a wall would have. In the air it goes on with what has now given way. On
        // the ground its legs see to that.
        if self.character.ground().is_none() {
            self.gained -= touch.normal * (impulse * theirs);
        }
    }

    /// Meets the bodies that would enter the character in the engine's next step, and gives those that push it.
    /// `known` pushed it in the last tick.
    pub(super) fn take_blows(&mut self, known: ColliderSet) -> ColliderSet {
        let mut pushers = ColliderSet::EMPTY;
        for contact in self.approaches() {
            let collider = contact.surface.collider;
            let Some((touch, blow)) = self.take_blow(&contact) else { continue };
            pushers.insert(collider);
            if known.as_slice().contains(&collider) || touch.speed < SLOWEST_TOUCH {
                continue;
            }
            // There is room for every approach.
            let _ = self.exchange.touches.push(touch);
            if blow.length() > self.exchange.blow.map_or(SOFTEST_BLOW, Vec3::length) {
                self.exchange.blow = Some(blow);
            }
        }
        pushers
    }

    /// Where bodies are about to hit the character, nearest first.
    fn approaches(&self) -> heapless::Vec<Contact, MOST_APPROACHES> {
        let capsule = self.capsule();
        let frame = self.character.carried;
        let reach = capsule.radius + FASTEST_BODY * self.seconds;
        let region =
            Region::between(capsule.bottom(), capsule.top()).swept(frame * self.seconds).grown(reach);
        let mut nearest = heapless::Vec::<Contact, MOST_APPROACHES>::new();
        self.bodies.near(&region, &mut |collider| {
            let Some(body) = self.body_now(collider) else { return };
            // The bodies move before the character takes its own stride, so only its frame takes it out of their way.
            let found =
                approach::first_contact(self.world, &self.touching(collider), frame, &body, self.seconds);
            let Some(contact) = found.filter(|it| !it.surface.tags.contains(Tags::ONE_WAY)) else { return };
            let place =
                nearest.partition_point(|known| (known.gap, known.surface) < (contact.gap, contact.surface));
            if place < MOST_APPROACHES {
                nearest.truncate(MOST_APPROACHES - 1);
                let _ = nearest.insert(place, contact);
            }
        });
        nearest
    }

    /// Takes from a body just so much speed that it ends the next step on the character: a speculative contact. The
    /// rest follows a tick later. Gives the touch, and the velocity that the character gains from both parts.
    fn take_blow(&mut self, contact: &Contact) -> Option<(Touch, Vec3)> {
        let Contact { gap, point, normal, surface } = *contact;
        let body = self.body_now(surface.collider)?;
        let surface_velocity = body.velocity_at(point);
        let response = self.response_to(normal);
        // Its own motion toward the body ends in a touch of its step, and is shared out there.
        let own = self.character.own_velocity() + self.gained;
        let retreat = if response == Vec3::ZERO { 0.0 } else { max(own.dot(normal), 0.0) };
        let closing = (surface_velocity - self.character.carried).dot(normal) - retreat;

        let overlap = -gap - self.shape.margin;
        let allowed = if overlap > 0.0 {
            -clamp(overlap / self.seconds, 0.0, FASTEST_PUSH_OUT)
        } else {
            // The part of the gap that its last stride opened is no sign that the two are apart.
            max(gap / self.seconds - retreat, 0.0)
        };
        let inverse_mass = response.dot(normal) + body.inverse_mass_at(point, normal);
        let impulse = stopping_impulse(closing - allowed, inverse_mass);
        if impulse == 0.0 {
            return None;
        }
        self.give(surface.collider, -normal * impulse, point);
        self.gained += response * impulse;
        let touch = Touch { point, normal, speed: max(closing, 0.0), surface, surface_velocity };
        Some((touch, response * stopping_impulse(closing, inverse_mass)))
    }

    /// The velocity that the character gains from 1 kg·m/s along `normal`. The ground or a wall takes the rest.
    fn response_to(&self, normal: Vec3) -> Vec3 {
        let is_standing = self.character.ground().is_some();
        let free =
            self.character.in_plane(if is_standing { flatten(normal, self.character.up()) } else { normal });
        let is_pressed_down = is_standing && free.length() < LEAST_LEVEL_SHARE;
        if is_pressed_down || self.is_braced(free) { Vec3::ZERO } else { free / self.mass }
    }

    /// Whether something that cannot give way stands right behind the character along `way`.
    fn is_braced(&self, way: Vec3) -> bool {
        let Some(direction) = unit(way) else { return true };
        let up = self.character.up();
        let Shape { skin, step_height, .. } = *self.shape;
        // Thinner, so as not to meet what it merely brushes, and clear of any step that it would be shoved up.
        let lift = skin + if self.character.ground().is_some() { step_height } else { 0.0 };
        let feet = self.character.position() + up * lift;
        let probe = Capsule::standing(
            feet,
            up,
            self.character.radius() - skin,
            self.character.height() - lift - skin,
        );
        let query = Sweep::new(probe, direction, 2.0 * skin).filtered(self.filter().skipping(Tags::ONE_WAY));
        self.world.sweep(&query).is_some_and(|hit| {
            -hit.normal.dot(direction) > BRACING_COSINE && self.bodies.body(hit.surface.collider).is_none()
        })
    }

    /// A collider's body after this tick's impulses so far. There is none for the body underfoot: a character cannot
    /// drive a raft by pushing its mast.
    fn body_now(&self, collider: ColliderId) -> Option<RigidBody> {
        let given =
            self.bodies.body(collider).filter(|body| body.is_sound() && self.ground != Some(*body))?;
        let mut body = given;
        for (earlier, pushed) in self.exchange.impulses.iter().zip(&self.pushed) {
            if *pushed == given {
                body.apply_impulse(earlier.impulse, earlier.point);
            }
        }
        Some(body)
    }

    fn give(&mut self, collider: ColliderId, impulse: Vec3, point: Vec3) {
        if let Some(body) = self.bodies.body(collider).filter(|_| impulse != Vec3::ZERO) {
            // Both have room for all that a tick can give.
            let _ = self.exchange.impulses.push(Impulse { collider, impulse, point });
            let _ = self.pushed.push(body);
        }
    }

    fn capsule(&self) -> Capsule {
        let character = self.character;
        Capsule::standing(character.position(), character.up(), character.radius(), character.height())
    }

    fn filter(&self) -> Filter {
        self.character.solids()
    }

    /// A query for where the character touches `collider`.
    fn touching(&self, collider: ColliderId) -> Overlap {
        Overlap::new(self.capsule(), self.shape.skin).filtered(self.filter().only_on(collider))
    }
}

/// The impulse that takes away a `closing` speed between two things whose inverse masses add up to `inverse_mass`. It
/// never pulls, and is zero if neither can move.
fn stopping_impulse(closing: f32, inverse_mass: f32) -> f32 {
    let impulse = closing / inverse_mass;
    if impulse > 0.0 && impulse.is_finite() { impulse } else { 0.0 }
}
