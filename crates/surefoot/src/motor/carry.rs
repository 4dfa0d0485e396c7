//! The first part of a step: what the world's own motion does to the body.
//!
//! The world already stands as it does at the end of the tick. The body is still where the tick began, and moves with
//! its frame. To meet a moving collider on the way, the sweep is made in that collider's frame: it starts where the body
//! would be had the collider taken it along. So no wall is too thin or too fast to be met.

use glam::Vec3;

use super::frame::MovingPlanes;
use super::half_spaces::{Firmness, HalfSpace, HalfSpaces};
use super::planes::Planes;
use super::probe::Blocked;
use super::{Motor, Touch};
use crate::math::{Rotation, clamp, level_unit, max, unit};
use crate::world::{ColliderId, Encounter, Filter, Movement, Region};

/// A tick in which something is met is cut into spans of at most this many radii of relative motion. Each span takes a
/// surface for a plane, which over a longer way would turn a kerb into a ramp.
const SPAN_RADII: f32 = 0.5;
const MOST_SPANS: f32 = 32.0;

/// Relative motion under this many metres is rounding.
const STILL: f32 = 1e-5;

/// How the body's frame moves in one tick.
struct Ride {
    seconds: f32,
    displacement: Vec3,
    platform: Option<Carrier>,
}

/// The platform's own motion at the body's feet.
#[derive(Clone, Copy)]
struct Carrier {
    collider: ColliderId,
    /// The feet as the tick began.
    feet: Vec3,
    displacement: Vec3,
    /// `None` while it reports no motion, since that tells nothing about what else belongs to it.
    velocity: Option<Vec3>,
}

impl Carrier {
    /// Whether `collider` is the platform, or another part of the same vehicle. Their way is then known exactly, even in
    /// a tick in which they stop or turn back.
    fn includes(&self, collider: ColliderId, movement: &Movement) -> bool {
        let alike = |ours: Vec3| movement.velocity_at(self.feet).distance_squared(ours) < 1e-6;
        collider == self.collider || self.velocity.is_some_and(alike)
    }
}

/// A part of the tick, as the shares of it that are still to come at its start and at its end.
#[derive(Clone, Copy)]
struct Span {
    left_before: f32,
    left_after: f32,
}

/// Something in the body's way.
#[derive(Clone, Copy)]
struct Obstacle {
    /// The share of the span after which it is met.
    time: f32,
    /// How far the body moves in the span, as the obstacle sees it.
    relative_length: f32,
    limit: HalfSpace,
}

/// Where the obstacles of one span put the body.
struct Way {
    target: Vec3,
    limits: HalfSpaces,
    /// The limits that could not be met.
    squeezers: HalfSpaces,
}

impl Motor<'_> {
    /// Moves the body with its frame, and as far as anything that moves pushes it. Gives the hardest touch.
    #[inline(never)]
    pub(super) fn carry(&mut self, seconds: f32) -> Option<Touch> {
        let ride = self.follow_platform(seconds);
        let whole = Span { left_before: 1.0, left_after: 0.0 };
        let touch = match self.first_obstacle(&ride, ride.displacement, whole, self.filter()) {
            Some(first) => self.carry_past_obstacles(&ride, &first),
            None => {
                if ride.displacement != Vec3::ZERO {
                    self.body.place = self.body.place.moved(ride.displacement);
                }
                None
            }
        };
        // On a turntable, the velocity is that of where the body has got to.
        if let Some(carrier) = ride.platform.filter(|_| self.body.platform.is_some()) {
            self.hold_on_to(carrier.collider);
            self.body.carried += self.body.belt();
        }
        touch
    }

    /// Notes the platform's new pose, turns the body with it, and gives the way that the frame goes.
    #[inline]
    fn follow_platform(&mut self, seconds: f32) -> Ride {
        let adrift = Ride { seconds, displacement: self.body.carried * seconds, platform: None };
        let Some(before) = self.body.platform else { return adrift };
        let Some(movement) = self.movement_of(before.collider) else {
            // It has vanished, and the body goes on as it was.
            self.body.platform = None;
            return adrift;
        };
        let (body, now) = (&mut *self.body, movement.pose);
        let mut displacement = now.position - before.pose.position;
        if now.rotation != before.pose.rotation {
            let turn = now.rotation * before.pose.rotation.inverse();
            displacement += turn.displace(-body.place.to(before.pose.position));
            body.facing = level_unit(turn * body.facing, body.up).unwrap_or(body.facing);
        }
        body.platform = Some(super::body::Platform { pose: now, ..before });
        let feet = body.place.position;
        let is_under_way = !movement.is_at_rest() || body.carried != body.belt();
        let velocity = is_under_way.then(|| movement.velocity_at(feet));
        Ride {
            seconds,
            displacement: body.in_plane(displacement) + body.belt() * seconds,
            platform: Some(Carrier { collider: before.collider, feet, displacement, velocity }),
        }
    }

    #[inline(never)]
    fn carry_past_obstacles(&mut self, ride: &Ride, first: &Obstacle) -> Option<Touch> {
        let count =
            clamp(first.relative_length / (SPAN_RADII * self.shape.radius) + 1.0, 1.0, MOST_SPANS) as u32;
        let share = 1.0 / count as f32;
        let is_adrift = self.body.ground.is_none() && ride.platform.is_none();
        let mut hardest: Option<Touch> = None;
        for later in (0..count).rev() {
            let span = Span { left_before: (later + 1) as f32 * share, left_after: later as f32 * share };
            // In the air, the frame itself changes with each thing that is met.
            let wish = if is_adrift { self.body.carried * ride.seconds } else { ride.displacement } * share;
            let pressing = self.carry_through(ride, wish, span);
            for limit in pressing.iter() {
                let touch = self.touch_of(limit);
                hardest = hardest.filter(|known| known.speed >= touch.speed).or(Some(touch));
            }
            if is_adrift {
                self.bounce_off(&pressing);
            }
        }
        // Planes only stand in for a turning surface. What they miss is put right now, while a group can still make room.
        self.recover();
        hardest
    }

    /// Moves the body as near to `wish` as the obstacles of one span allow, and gives those that press on it.
    fn carry_through(&mut self, ride: &Ride, wish: Vec3, span: Span) -> HalfSpaces {
        let is_standing = self.body.ground.is_some();
        let mut way = self.find_way(ride, wish, span, is_standing);
        if is_standing && !way.squeezers.is_empty() {
            // Being lifted onto a kerb is better than being crushed by it.
            way = self.find_way(ride, wish, span, false);
        }
        // The frame's part of the way takes the ground along. The rest is a move over that ground.
        self.body.place = self.body.place.moved(wish);
        self.shift(way.target - wish);
        for squeezer in way.squeezers.iter() {
            if squeezer.depth_at(way.target) > self.shape.skin {
                self.let_pass(squeezer.hit.surface.collider);
            }
        }
        way.limits.pressing_at(way.target)
    }

    /// With `is_upright`, a mover's steep surface pushes as an upright wall would. Otherwise a moving kerb would lift a
    /// body onto its edge, only to drop it again in the next tick.
    fn find_way(&self, ride: &Ride, wish: Vec3, span: Span, is_upright: bool) -> Way {
        let (mut limits, mut squeezers) = (HalfSpaces::default(), HalfSpaces::default());
        let (mut target, mut filter) = (wish, self.filter());
        // Each round sweeps the whole span afresh, so the way that is finally taken has been swept as it is.
        while let Some(obstacle) = self.first_obstacle(ride, target, span, filter) {
            let mut limit = obstacle.limit;
            if is_upright && limit.firmness == Firmness::Mover && !self.is_walkable(limit.hit.normal) {
                limit = limit.upright(self.body.up, target);
            }
            if !limits.add(limit) {
                target = self.as_far_as_the_level_allows(target);
                // Any mover that is still in the way will go through the body, and that must be reported.
                while let Some(Obstacle { limit, .. }) = self.first_obstacle(ride, target, span, filter)
                    && limit.firmness != Firmness::Level
                    && squeezers.add(limit)
                {
                    filter.crushers.insert(limit.hit.surface.collider);
                }
                break;
            }
            target = loop {
                if let Some(nearest) = limits.nearest(wish) {
                    break nearest;
                }
                // There is no room between them, so the weakest has no say in this span.
                let Some(weakest) = limits.remove_weakest() else { break Vec3::ZERO };
                filter.crushers.insert(weakest.hit.surface.collider);
                if !squeezers.add(weakest) {
                    break Vec3::ZERO;
                }
            };
            if squeezers.is_full() {
                target = self.as_far_as_the_level_allows(target);
                break;
            }
        }
        Way { target, limits, squeezers }
    }

    /// The last resort, when there are too many obstacles to satisfy.
    fn as_far_as_the_level_allows(&self, way: Vec3) -> Vec3 {
        let Some(direction) = unit(way) else { return Vec3::ZERO };
        let filter = Filter { skip_movers: true, ..self.filter() };
        let hit = self.cast_filtered(filter, self.body.place, direction, way.length());
        hit.map_or(way, |hit| direction * max(hit.distance, 0.0))
    }

    /// What a body that moves by `way` during `span` meets first.
    #[inline]
    fn first_obstacle(&self, ride: &Ride, way: Vec3, span: Span, filter: Filter) -> Option<Obstacle> {
        let capsule = self.capsule(self.body.place);
        let region = Region::between(capsule.bottom(), capsule.top())
            .swept(way)
            .grown(capsule.radius + self.shape.skin);
        let mut first: Option<Obstacle> = None;
        let mut any_movers = false;
        self.world.movers(
            &Encounter::new(region, ride.seconds).filtered(filter),
            &mut |collider, movement| {
                any_movers = true;
                if self.is_sound(&movement) {
                    first = earlier(first, self.meet_mover(ride, way, span, (collider, &movement), filter));
                }
            },
        );
        if way == Vec3::ZERO {
            return first;
        }
        // A world that lists no movers may not heed the filter's flag, and its platform must still be left out.
        let level = Filter { skip_movers: any_movers, ignore: ride.platform.map(|it| it.collider), ..filter };
        earlier(first, self.meet_in_its_frame(level, Vec3::ZERO, way, way))
    }

    #[inline(never)]
    fn meet_mover(
        &self,
        ride: &Ride,
        way: Vec3,
        span: Span,
        (collider, movement): (ColliderId, &Movement),
        filter: Filter,
    ) -> Option<Obstacle> {
        let middle = self.capsule(self.body.place).center();
        let carrier = ride.platform.filter(|carrier| carrier.includes(collider, movement));
        // Where the collider takes a point in the rest of the tick.
        let onward = |point: Vec3, left: f32| match carrier {
            Some(carrier) => carrier.displacement * left,
            None => movement.displacement_of(point, ride.seconds * left),
        };
        let start = onward(middle, span.left_before);
        let end = way + onward(middle + way, span.left_after);
        let mut obstacle = self.meet_in_its_frame(filter.only_on(collider), start, end, way)?;

        let limit = &mut obstacle.limit;
        limit.velocity = self.velocity_at(movement, self.body.place.moved(limit.hit.point + start).position);
        limit.firmness = match carrier {
            _ if movement.is_at_rest() && start == Vec3::ZERO => Firmness::Level,
            Some(_) => Firmness::Vehicle,
            None if limit.velocity == self.body.carried => Firmness::Vehicle,
            None => Firmness::Mover,
        };
        if carrier.is_none() && movement.spin != Vec3::ZERO {
            // The normal was found on the collider as it ends the tick. At the end of the span it has yet to turn so far.
            let back =
                Rotation::about(movement.spin, -movement.spin.length() * ride.seconds * span.left_after);
            let depth = limit.depth_at(way);
            limit.hit.normal = self.in_plane_normal(back * limit.hit.normal);
            limit.least = way.dot(limit.hit.normal) + depth;
        }
        Some(obstacle)
    }

    /// Sweeps between two offsets from the body, which stand for its real `way`. What is hit is taken for the level.
    fn meet_in_its_frame(&self, filter: Filter, start: Vec3, end: Vec3, way: Vec3) -> Option<Obstacle> {
        let length = (end - start).length();
        let direction = unit(end - start).filter(|_| length > STILL)?;
        let hit = self.cast_filtered(filter, self.body.place.moved(start), direction, length)?;
        let distance = max(hit.distance, 0.0);
        let depth = (length - distance) * max(-direction.dot(hit.normal), 0.0);
        // A way that has been cut to end on a surface still meets it, by rounding.
        if distance > 0.0 && depth < 0.1 * self.shape.margin {
            return None;
        }
        // A sweep that starts on a surface and grazes it would hide all that comes later, so it is turned just clear.
        let least = way.dot(hit.normal) + max(depth, 1e-4 * length);
        let hit: Blocked = hit.after(direction * distance);
        let limit = HalfSpace { hit, least, velocity: Vec3::ZERO, firmness: Firmness::Level };
        Some(Obstacle { time: distance / length, relative_length: length, limit })
    }

    fn touch_of(&self, limit: &HalfSpace) -> Touch {
        let Blocked { point, normal, surface, .. } = limit.hit;
        let speed = max((limit.velocity - self.body.velocity()).dot(normal), 0.0);
        Touch {
            point: self.body.place.moved(point).position,
            normal,
            speed,
            surface,
            surface_velocity: limit.velocity,
        }
    }

    /// Gives a body in the air the velocity of what presses on it. On the ground, friction would take that again.
    fn bounce_off(&mut self, pressing: &HalfSpaces) {
        let (mut moving, mut walls) = (MovingPlanes::default(), Planes::default());
        for limit in pressing.iter() {
            moving.note(limit.hit.normal, limit.velocity, self.body.carried);
            // A floor is left for the flight itself to land on, so that the landing has its true speed.
            if !self.is_firm(&limit.hit) {
                walls.add(limit.hit.normal);
            }
        }
        self.body.match_planes(&moving);
        self.clip_flight(&walls);
    }
}

/// A tie goes by what was hit, since a world lists its movers in any order.
fn earlier(a: Option<Obstacle>, b: Option<Obstacle>) -> Option<Obstacle> {
    let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
    let order = a.time.total_cmp(&b.time).then(a.limit.hit.surface.cmp(&b.limit.hit.surface));
    Some(if order.is_le() { a } else { b })
}
